import type { VNode } from "preact";
import type { Problem } from "../../../io/problem.ts";
import { FileButton } from "../../parts/file-button.tsx";
import { openFiles, showDraft, soundDraft } from "../../state/draft.ts";
import { results } from "../../state/results.ts";
import { fileNames } from "../../wording/files.ts";

function placeOf({ file, row, column }: Problem): string {
  return [file, row && `row ${row}`, column && `column “${column}”`].filter(Boolean).join(", ");
}

export function ProblemsCard({ problems }: { problems: Problem[] }): VNode {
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
