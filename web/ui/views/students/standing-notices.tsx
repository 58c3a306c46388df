import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";

export function AwaitingNotice({ report }: { report: Report }): VNode | null {
  return report.awaiting === null ? null : <p class="notice">{report.awaiting}</p>;
}

/** For a state's rule that the user did not choose, and whose source is older than the levels. A saved model's is the district's. */
export function RuleNotice({ results: { report, inputs } }: { results: Results }): VNode | null {
  const { rule, rulePredates } = report.test;
  if (rulePredates === null || inputs.exitRule !== undefined || report.savedModel) return null;
  return (
    <div class="notice spread">
      <p>
        <strong>Confirm your exit rule.</strong> These results use {rule}, which dates from before the new
        levels of spring {rulePredates}.
      </p>
      <button type="button" onClick={() => goTo({ view: "check" })}>
        Confirm or change the rule
      </button>
    </div>
  );
}
