import type { VNode } from "preact";
import type { Problem } from "../../../base/problem.ts";
import { FileButton } from "../../parts/file-button.tsx";
import { openFiles, removeFile } from "../../state/add-files.ts";
import { type Draft, showDraft, soundDraft } from "../../state/draft.ts";
import { results } from "../../state/results.ts";
import { fileNames } from "../../wording/files.ts";

function placeOf({ file, row, column }: Problem): string {
  return [file, row && `row ${row}`, column && `column “${column}”`].filter(Boolean).join(", ");
}

export function ProblemsCard({ draft: { inputs, check } }: { draft: Draft }): VNode {
  const { problems } = check;
  const loaded = inputs.files.map(({ name }) => name);
  const unopened = (inputs.unopened ?? []).map(({ file }) => file);
  // Offered once for each file, under its last problem, if any other file would remain.
  const canGoWithout = ({ file }: Problem, index: number): boolean =>
    problems.findLastIndex((other) => other.file === file) === index &&
    (unopened.includes(file) ? loaded.length > 0 : loaded.length > 1 && loaded.includes(file ?? ""));
  const earlier = soundDraft.value;
  return (
    <section class="card trouble">
      <h2>What to fix</h2>
      <div role="alert">
        <ul class="problems">
          {problems.map((problem, index) => (
            <li key={index}>
              {placeOf(problem) && <strong>{placeOf(problem)}</strong>}
              <p>{problem.message}</p>
              <p class="quiet">{problem.fix}</p>
              {canGoWithout(problem, index) && (
                <button
                  type="button"
                  class="link"
                  aria-label={`Go on without it: ${problem.file}`}
                  onClick={() => removeFile(problem.file ?? "")}
                >
                  Go on without it
                </button>
              )}
            </li>
          ))}
        </ul>
      </div>
      <div class="actions">
        <FileButton label="Start again with other files" onFiles={openFiles} />
        {earlier && (
          <button type="button" onClick={() => showDraft(earlier)}>
            Go back to what worked
          </button>
        )}
      </div>
      {results.value && (
        <p class="quiet">
          Your results from {fileNames(results.value.inputs.files)} are still under Students.
        </p>
      )}
    </section>
  );
}
