import type { TargetChoices } from "../../analysis/targets/rules.ts";
import { choose } from "./choices.ts";
import { failure, reportFailure } from "./failure.ts";
import { type Results, results } from "./results.ts";

/** The worker that holds the results sets them again, with no new fit. */
export function changeTargets({ worker, report, roster }: Results, change: TargetChoices): void {
  const { asked, firstLevels } = report.students.targets?.about ?? {};
  const chosen = { ...asked, firstLevels, ...change };
  worker.service.setTargets(chosen).then((outcome) => {
    if (results.value?.report !== report) return;
    if ("problems" in outcome) {
      failure.value = { refused: outcome.problems };
      return;
    }
    // What was tried on an example is not the district's rule.
    if (!report.simulated) choose(chosen);
    report.students.targets = outcome.value.targets;
    roster.rerank(outcome.value.ranks);
    results.value = { ...results.value };
  }, reportFailure);
}
