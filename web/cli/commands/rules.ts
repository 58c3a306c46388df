import type { Command } from "commander";
import { type RuleComparison, run } from "../../app/index.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { addCompositeOptions, type CompositeFlags } from "../composite-options.ts";
import { print, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, type CommonFlags, type InputFlags } from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

export function addRules(program: Command): void {
  const command = program
    .command("rules")
    .description("compare the profile rule with a composite, on the last year's tests");
  addCommonOptions(addCompositeOptions(addInputOptions(command))).action(rules);
}

async function rules(paths: string[], flags: CommonFlags & InputFlags & CompositeFlags): Promise<void> {
  const output = await run({ task: "rules", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  print(flags, output, () => comparisonTable(output.data));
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
