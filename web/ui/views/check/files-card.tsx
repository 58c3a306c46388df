import type { VNode } from "preact";
import { DropArea } from "../../parts/drop-area.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { addFiles, type Draft, openFiles, removeFile } from "../../state/draft.ts";
import { count, countOf } from "../../wording/numbers.ts";

export function FilesCard({ draft: { inputs, check } }: { draft: Draft }): VNode {
  // Real children are never added to simulated ones.
  const example = check.reading?.simulated === true;
  const take = example ? openFiles : addFiles;
  const detail = (name: string): string => {
    if (name === check.cutsFile) return "Cut scores";
    const read = check.reading?.account.files.find((file) => file.name === name);
    return read ? `${count(read.rowsUsed)} of ${countOf(read.rowsRead, "row")} used` : "";
  };
  return (
    <DropArea look="card" onFiles={take}>
      <h2>Files</h2>
      <ul class="files">
        {inputs.files.map((file) => (
          <li key={file.name}>
            <strong>{file.name}</strong>
            <span class="quiet">{detail(file.name)}</span>
            {inputs.files.length > 1 && (
              <button
                type="button"
                class="link"
                aria-label={`Remove ${file.name}`}
                onClick={() => removeFile(file)}
              >
                Remove
              </button>
            )}
          </li>
        ))}
      </ul>
      <div class="actions">
        <FileButton label={example ? "Use your own files" : "Add files"} onFiles={take} />
        {!example && <p class="quiet">A corrected file replaces the one with the same name.</p>}
      </div>
    </DropArea>
  );
}
