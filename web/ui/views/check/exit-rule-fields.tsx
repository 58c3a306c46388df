import type { VNode } from "preact";
import { presetsFor } from "../../../analysis/rules/exit-presets.ts";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { ASSESSMENTS, TEST_IDS, type TestId } from "../../../cohort/assessments.ts";
import { type Choice, Select } from "../../parts/select.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";

const ONE_SCORE_TESTS = TEST_IDS.filter((id) => id !== "elpa21");
// WIDA's levels have tenths. Other tests' are whole.
const TENTHS = Array.from({ length: 31 }, (_, step) => (30 + step) / 10);

export function ExitRuleFields({ reading }: { reading: CohortOverview }): VNode {
  const { test, hasLevels, exitRule, account } = reading;
  const presets = presetsFor(test);
  const levels =
    test.name === ASSESSMENTS.elpac.name ? [3, 4] : test.name === ASSESSMENTS.azella.name ? [4, 5] : TENTHS;
  const choices: Choice[] = [
    ...presets.map((preset): Choice => [preset.id, `${preset.name} (level ${preset.level})`]),
    ...levels.map((level): Choice => [String(level), `Overall level ${level}`]),
  ];
  if (typeof exitRule !== "string") choices.unshift(["", "None chosen"]);
  const canBeNamed = account.tests.length === 1 && account.files.every(({ layout }) => layout === null);
  return (
    <div class="roles">
      {canBeNamed && (
        <Select<TestId | "">
          label="Test"
          value={account.tests[0].test ?? ""}
          choices={[
            ["", "Another test"],
            ...ONE_SCORE_TESTS.map((id): Choice<TestId> => [id, ASSESSMENTS[id].name]),
          ]}
          onChange={(id) => changeInputs({ test: id || undefined, exitRule: undefined, edits: [] })}
        />
      )}
      {(hasLevels || presets.length > 0) && (
        <Select
          label="Exit rule"
          value={String(latestInputs().exitRule ?? exitRule ?? "")}
          choices={choices}
          onChange={(value) => changeInputs({ exitRule: Number(value) || value || undefined, edits: [] })}
        />
      )}
    </div>
  );
}
