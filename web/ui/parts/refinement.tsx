import type { VNode } from "preact";
import { refinementJob } from "../state/job.ts";
import { type Results, refine } from "../state/results.ts";
import { JobProgress } from "./job-progress.tsx";

/** Says so while the numbers on show are Laplace's first answer. */
export function Refinement({ results }: { results: Results }): VNode | null {
  if (!results.report.fit?.inference.provisional) return null;
  const running = refinementJob.progress.value !== null;
  return (
    <div class="refinement quiet">
      <p>
        These are quick first estimates.{" "}
        {running ? (
          "They are being checked, and may shift a little."
        ) : (
          <button type="button" class="link" onClick={() => refine(results)}>
            Check and refine them
          </button>
        )}
      </p>
      <JobProgress job={refinementJob} />
    </div>
  );
}
