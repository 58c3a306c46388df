import type { VNode } from "preact";
import type { Inputs } from "../../../worker/messages.ts";
import { changeInputs, checkInputs, latestInputs } from "../../state/draft.ts";
import { withBothKept, withOriginalChosen } from "../../state/file-changes.ts";
import { fileNames } from "../../wording/files.ts";

/** What the latest files took the place of, or may be meant to, and the choices that they have ended. */
export function AddedNotices({
  inputs: { replaced = [], namesakes = [], lapsed = [] },
}: {
  inputs: Inputs;
}): VNode {
  const keepBoth = () => checkInputs((latestInputs().replaced ?? []).reduce(withBothKept, latestInputs()));
  return (
    <>
      {lapsed.length > 0 && (
        <p class="notice" role="status">
          {lapsed.join(" ")}
        </p>
      )}
      {replaced.length > 0 && (
        <div class="notice spread">
          <p>
            {fileNames(replaced.map(({ original }) => ({ name: original })))}{" "}
            {replaced.length === 1 ? "was replaced by the copy" : "were replaced by the copies"} that you just
            added.
          </p>
          <button type="button" class="link" onClick={keepBoth}>
            Keep both instead
          </button>
        </div>
      )}
      {namesakes.map((namesake) => (
        <div key={namesake.path} class="notice stack">
          <p>
            <strong>
              Does {namesake.path} replace{" "}
              {namesake.originals.length === 1 ? namesake.originals[0] : "one of these"}?
            </strong>{" "}
            Their names are alike.
          </p>
          <div class="actions">
            {namesake.originals.map((original) => (
              <button
                key={original}
                type="button"
                onClick={() => checkInputs(withOriginalChosen(latestInputs(), namesake, original))}
              >
                Replace {original}
              </button>
            ))}
            <button
              type="button"
              onClick={() => changeInputs({ namesakes: namesakes.filter((other) => other !== namesake) })}
            >
              No, use {namesake.originals.length === 1 ? "both" : "them all"}
            </button>
          </div>
        </div>
      ))}
    </>
  );
}
