import type { Command } from "commander";
import { observe } from "../../analysis/design/observe.ts";
import { compareRules } from "../../analysis/report/compare-rules.ts";
import type { RuleComparison } from "../../analysis/report/results.ts";
import { particularsOf, ruleComparisonCsv } from "../../analysis/report/student-exports.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { EVEN_COMPOSITE } from "../../cohort/cuts.ts";
import { loadEngine } from "../../engine/engine.ts";
import { addCompositeOptions, type CompositeFlags, compositeOf } from "../composite-options.ts";
import { printAs, textLines, textTable } from "../formats.ts";
import { loadInput } from "../load-input.ts";
import { addCommonOptions, addInputOptions, type CommonFlags, type InputFlags } from "../options.ts";

export function addRules(program: Command): void {
  const command = program
    .command("rules")
    .description("compare ELPA21's profile rule with a composite, on the last year's tests");
  addCommonOptions(addCompositeOptions(addInputOptions(command))).action(rules);
}

async function rules(paths: string[], flags: CommonFlags & InputFlags & CompositeFlags): Promise<void> {
  const { cohort, cuts } = await loadInput(paths, flags);
  const engine = await loadEngine();
  const composite = compositeOf(flags) ?? EVEN_COMPOSITE;
  const comparison = compareRules(engine, observe(engine, cohort, cuts), composite);
  printAs(flags.format, {
    json: () => ({ composite, ...comparison, simulated: cohort.simulated }),
    csv: () => ruleComparisonCsv(comparison, particularsOf(cohort)),
    table: () => comparisonTable(comparison),
  });
}

function comparisonTable({
  both,
  profileOnly,
  compositeOnly,
  neither,
  undecided,
  profiles,
}: RuleComparison): string {
  const header = [DOMAINS.join("-"), "students", "exit by profile", "exit by composite"];
  const rows = profiles.map(({ profile, students, byProfile, byComposite }) => [
    profile,
    ...[students, byProfile, byComposite].map(String),
  ]);
  return (
    textLines([
      `Exit under both rules: ${both}; the profile rule only: ${profileOnly}; the composite only: ${compositeOnly}; neither: ${neither}.`,
      `Not counted, for lack of a level in every domain: ${undecided}.`,
      "",
    ]) + textTable(header, rows, header.slice(1))
  );
}
