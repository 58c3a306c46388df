import type { Command } from "commander";
import { type Classification, type DomainResult, run } from "../../app/index.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { print, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, type CommonFlags, type InputFlags } from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addWhereOption } from "../student-options.ts";

const OF_PROFILES = {
  caption: "each domain's level, with the points still needed for level 4.",
  header: ["status", "note"],
  cellsOf: ({ profile }: Classification) => [profile.status, profile.reason ?? ""],
};
const OF_OVERALL_LEVELS = {
  caption: "each domain's level, and the overall level.",
  header: ["overall"],
  cellsOf: ({ overall }: Classification) => [String(overall?.level ?? "")],
};
const WITHOUT_LEVEL = { scored: "no cuts", blank: "", exempt: "exempt", notAttempted: "not attempted" };

export function addClassify(program: Command): void {
  const command = program
    .command("classify")
    .description("give each test its levels, and its status where it has one");
  addCommonOptions(addInputOptions(addWhereOption(command))).action(classify);
}

async function classify(paths: string[], flags: CommonFlags & InputFlags): Promise<void> {
  const output = await run({ task: "classify", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  print(flags, output, () => classificationTable(output.classifications, output.data.test));
}

function classificationTable(results: Iterable<Classification>, test: string): string {
  const [first] = results;
  const { caption, header, cellsOf } = first?.overall ? OF_OVERALL_LEVELS : OF_PROFILES;
  const rows = Array.from(results, (result) => [
    result.student,
    String(result.year ?? ""),
    gradeLabel(result.grade),
    ...DOMAINS.map((domain) => levelCell(result.profile.domains[domain])),
    ...cellsOf(result),
  ]);
  return (
    textLines([`${test && `${test}: `}${caption}`, ""]) +
    textTable(["student", "year", "grade", ...DOMAINS, ...header], rows, ["grade"])
  );
}

function levelCell({ state, level, pointsNeeded }: DomainResult): string {
  if (level === null) return WITHOUT_LEVEL[state];
  return pointsNeeded ? `${level} (+${Math.ceil(pointsNeeded)})` : String(level);
}
