import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { FirstList, Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";

export function AwaitingNotice({ report }: { report: Report }): VNode | null {
  return report.awaiting === null ? null : <p class="notice">{report.awaiting}</p>;
}

/** For a state's rule that the user did not choose, and whose source is older than the levels. A saved model's is the district's. */
export function isRuleUnconfirmed({ report, inputs }: FirstList): boolean {
  return report.test.rulePredates !== null && inputs.exitRule === undefined && !report.savedModel;
}

export function RuleNotice({ results }: { results: Results }): VNode | null {
  if (!isRuleUnconfirmed(results)) return null;
  const { rule, rulePredates } = results.report.test;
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
