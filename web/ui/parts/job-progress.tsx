import type { VNode } from "preact";
import { capitalised } from "../../base/wording.ts";
import type { Job } from "../state/job.ts";

export function JobProgress({ job }: { job: Pick<Job, "progress" | "cancel"> }): VNode {
  const progress = job.progress.value;
  // The status stays on the page while idle: screen readers announce changes to it, but not its arrival.
  return (
    <div class={progress ? "progress" : "visually-hidden"}>
      <p role="status">{progress && `${capitalised(progress.stage)}…`}</p>
      {progress && (
        <>
          {progress.fraction === null ? (
            <progress key="unknown" aria-label={progress.stage} />
          ) : (
            <progress key="known" aria-label={progress.stage} value={progress.fraction} />
          )}
          <button type="button" onClick={() => job.cancel()}>
            Cancel
          </button>
        </>
      )}
    </div>
  );
}
