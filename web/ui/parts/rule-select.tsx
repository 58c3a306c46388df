import type { VNode } from "preact";
import type { RuleChoice } from "../../analysis/rules/choices.ts";
import { indices } from "../../base/arrays.ts";
import { inTenths, levelText } from "../../standards/ladders.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { type Choice, Select } from "./select.tsx";

/** Stands for a rule of the user's own among the choices. */
const OWN_RULE = "own";

/** From the lowest that is worth offering as a rule. */
export function levelChoices(test: Pick<TestDefinition, "levels">, lowest: number): Choice[] {
  const { highest = 6, step = 0.1 } = test.levels ?? {};
  return indices(Math.max(0, Math.round((highest - lowest) / step)) + 1)
    .map((at) => inTenths(lowest + at * step))
    .map((level): Choice => [String(level), levelText(test, level)]);
}

interface RuleSelectProps {
  label: string;
  test: Pick<TestDefinition, "judgedBy" | "levels" | "rules">;
  value: RuleChoice | null | undefined;
  /** The words for no choice, if that is one. */
  none?: string;
  /** Offers a rule of the user's own. */
  onOwn?(): void;
  onChange(choice: string | number | undefined): void;
}

export function RuleSelect({ label, test, value, none, onOwn, onChange }: RuleSelectProps): VNode {
  const choices: (Choice | false)[] = [
    none !== undefined && ["", none],
    ...(test.rules ?? []).map(
      ({ id = "", name, routes }): Choice => [id, `${name}: ${describeRoutes(test, routes)}`],
    ),
    ...levelChoices(test, 3).map(([level, text]): Choice => [level, `Overall level ${text}`]),
    onOwn !== undefined && [OWN_RULE, "A rule of my own"],
  ];
  return (
    <Select
      label={label}
      value={value && typeof value === "object" ? OWN_RULE : String(value ?? "")}
      choices={choices.filter((choice) => choice !== false)}
      onChange={(chosen) =>
        chosen === OWN_RULE ? onOwn?.() : onChange(Number(chosen) || chosen || undefined)
      }
    />
  );
}
