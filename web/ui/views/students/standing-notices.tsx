import type { VNode } from "preact";
import type { Report } from "../../../analysis/report/results.ts";
import { countOf } from "../../../base/wording.ts";
import type { Results } from "../../state/results.ts";
import { NO_FILTERS, type Roster } from "../../state/roster.ts";
import { goTo } from "../../state/route.ts";

export function AwaitingNotice({ report }: { report: Report }): VNode | null {
  return report.awaiting === null ? null : <p class="notice">{report.awaiting}</p>;
}

/** They are not among the current students, and the school still has to act on each. */
export function MetRuleNotice({ roster }: { roster: Roster }): VNode | null {
  const students = roster.standings.metRule;
  if (students === 0) return null;
  const isShown = roster.filters.value.standing === "metRule";
  return (
    <div class="notice spread">
      <p>
        <strong>{countOf(students, "student")} met the exit rule</strong> on their newest test. The files do
        not say whether the school has exited them.
      </p>
      <button
        type="button"
        onClick={() => roster.filter({ ...NO_FILTERS, standing: isShown ? "current" : "metRule" })}
      >
        {isShown ? "Show current students" : "Show who met the rule"}
      </button>
    </div>
  );
}

/** For a state's rule that the user did not choose, and whose source is older than the levels. */
export function RuleNotice({ results: { report, inputs } }: { results: Results }): VNode | null {
  const { rule, rulePredates } = report.test;
  if (rulePredates === null || inputs.exitRule !== undefined) return null;
  return (
    <div class="notice spread">
      <p>
        <strong>Confirm your exit rule.</strong> These results use {rule}, which dates from before the new
        levels of spring {rulePredates}.
      </p>
      {!report.savedModel && (
        <button type="button" onClick={() => goTo({ view: "check" })}>
          See or change the rule
        </button>
      )}
    </div>
  );
}
