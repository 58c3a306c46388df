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

export function ExitRuleFields({ reading }: { reading: CohortOverview }): VNode | null {
  const { standard, hasLevels, parts } = reading;
  if (!hasLevels && !standard.rules && !standard.cuts?.length && parts.length === 0) return null;
  const chosen = latestInputs().exitRule ?? reading.exitRule;
  // Other states' rules would only hide the levels from someone who has named their own.
  const rules = (standard.rules ?? (standard.rule?.id ? [standard.rule] : [])).filter(
    ({ id, state }) => !reading.state || (state ?? reading.state) === reading.state || id === chosen,
  );
  const choose = (exitRule: RuleChoice | undefined): void => {
    changeInputs({ exitRule, edits: [] });
  };
  // It starts as the rule in force, without that rule's name and source.
  const startOwn = (): void => {
    const rule = standard.rule ?? overallRequirement(USUAL_LEVEL);
    choose({
      routes: rule.routes,
      staffRoutes: staffRoutesOf(rule).length > 0 ? staffRoutesOf(rule) : undefined,
    });
  };
  return (
    <>
      <RuleSelect
        label="Exit rule"
        test={{ ...standard, rules }}
        value={chosen}
        none={typeof reading.exitRule === "string" ? undefined : "None chosen"}
        onOwn={startOwn}
        onChange={choose}
      />
      {typeof chosen === "string" && (
        <Checkbox
          label="This is our state's rule"
          checked={latestInputs().exitRule !== undefined}
          onChange={(isOurs) => changeInputs({ exitRule: isOurs ? chosen : undefined })}
        />
      )}
      {chosen && typeof chosen === "object" && (
        <RuleEditor test={standard} parts={parts} rule={chosen} onChange={choose} />
      )}
    </>
  );
}
