import { presetInUse } from "../../analysis/rules/choose-requirement.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { kindOf } from "../../standards/kinds.ts";
import type { Settings } from "../request.ts";

/** The change that withdraws choices made for other files. Null if there are none. */
export function withdrawalFor(cohort: Cohort, hasCutsFile: boolean, settings: Settings): Settings | null {
  const { exitRule, whatIf, edits = [], composite } = settings;
  const isStale = (choice: Settings["exitRule"]) =>
    choice !== undefined &&
    (hasCutsFile ||
      cohort.standard.rule !== undefined ||
      (typeof choice === "string" && !presetInUse(cohort, choice)));
  const kept = edits.filter(({ of }) => of !== "score2" || cohort.scores.length === 2);
  const change = {
    ...(isStale(exitRule) && { exitRule: undefined }),
    ...(isStale(whatIf) && { whatIf: undefined }),
    ...(kept.length < edits.length && { edits: kept }),
    ...(composite && kindOf(cohort.standard).whyNoComposite(cohort.standard) && { composite: undefined }),
  };
  return Object.keys(change).length > 0 ? change : null;
}
