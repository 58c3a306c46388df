import type { Command } from "commander";
import { type Classification, type DomainResult, run } from "../../app/index.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { print, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, type CommonFlags, type InputFlags } from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addWhereOption } from "../student-options.ts";

const CAPTION = "each domain's level, with the points still needed for level 4.";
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
  let hasOverall = false;
  const rows = Array.from(results, ({ student, grade, year, profile, overall }) => {
    hasOverall = overall !== null;
    return [
      student,
      String(year ?? ""),
      gradeLabel(grade),
      ...DOMAINS.map((domain) => levelCell(profile.domains[domain])),
      ...(overall ? [String(overall.level ?? "")] : [profile.status, profile.reason ?? ""]),
    ];
  });
  const caption = `${test && `${test}: `}${hasOverall ? "each domain's level, and the overall level." : CAPTION}`;
  const header = ["student", "year", "grade", ...DOMAINS, ...(hasOverall ? ["overall"] : ["status", "note"])];
  return textLines([caption, ""]) + textTable(header, rows, ["grade"]);
}

function levelCell({ state, level, pointsNeeded }: DomainResult): string {
  if (level === null) return WITHOUT_LEVEL[state];
  return pointsNeeded ? `${level} (+${Math.ceil(pointsNeeded)})` : String(level);
}
