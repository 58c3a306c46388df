import type { VNode } from "preact";
import type { RuleChoice } from "../../../analysis/rules/choices.ts";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { overallRequirement } from "../../../standards/requirement.ts";
import { staffRoutesOf } from "../../../standards/standard.ts";
import { Checkbox } from "../../parts/checkbox.tsx";
import { RuleSelect } from "../../parts/rule-select.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";
import { RuleEditor } from "./rule-editor.tsx";

const USUAL_LEVEL = 4;

const ruleChosenFor = (reading: CohortOverview) => latestInputs().exitRule ?? reading.exitRule;

function choose(exitRule: RuleChoice | undefined): void {
  changeInputs({ exitRule, edits: [] });
}

export function ExitRuleField({ reading }: { reading: CohortOverview }): VNode | null {
  const { standard, hasLevels, parts, state: own } = reading;
  if (!hasLevels && !standard.rules && !standard.cuts?.length && parts.length === 0) return null;
  const chosen = ruleChosenFor(reading);
  // The state's own is the only preset that is offered, so that the state is asked for once.
  const rules = (standard.rules ?? (standard.rule?.id ? [standard.rule] : [])).filter(
    ({ id, state = own }) => state === own || id === chosen,
  );
  // It starts as the rule in force, without that rule's name and source.
  const startOwn = (): void => {
    const rule = standard.rule ?? overallRequirement(USUAL_LEVEL);
    const staffRoutes = staffRoutesOf(rule);
    choose({ routes: rule.routes, ...(staffRoutes.length > 0 && { staffRoutes }) });
  };
  return (
    <RuleSelect
      label="Exit rule"
      test={{ ...standard, rules }}
      value={chosen}
      none={typeof reading.exitRule === "string" ? undefined : "None chosen"}
      onOwn={startOwn}
      onChange={choose}
    />
  );
}

/** A preset is confirmed, and a rule of one's own is edited. */
export function RuleDetails({ reading }: { reading: CohortOverview }): VNode | null {
  const chosen = ruleChosenFor(reading);
  if (typeof chosen === "string") {
    return (
      <Checkbox
        label="This is our state's rule"
        checked={latestInputs().exitRule !== undefined}
        onChange={(isOurs) => changeInputs({ exitRule: isOurs ? chosen : undefined })}
      />
    );
  }
  return chosen && typeof chosen === "object" ? (
    <RuleEditor test={reading.standard} parts={reading.parts} rule={chosen} onChange={choose} />
  ) : null;
}
