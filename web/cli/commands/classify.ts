import type { Command } from "commander";
import { type Classification, type DomainResult, run } from "../../app/index.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { print, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, type CommonFlags, type InputFlags } from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

const CAPTION = "Each domain's level, with the points still needed for level 4.";
const WITHOUT_LEVEL = { scored: "no cuts", blank: "", exempt: "exempt", notAttempted: "not attempted" };

export function addClassify(program: Command): void {
  const command = program.command("classify").description("give each test its ELPA21 levels and status");
  addCommonOptions(addInputOptions(command)).action(classify);
}

async function classify(paths: string[], flags: CommonFlags & InputFlags): Promise<void> {
  const output = await run({ task: "classify", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  print(flags, output, () => textLines([CAPTION, ""]) + classificationTable(output.classifications));
}

function classificationTable(results: Iterable<Classification>): string {
  const rows = Array.from(results, ({ student, grade, year, profile }) => [
    student,
    String(year ?? ""),
    gradeLabel(grade),
    ...DOMAINS.map((domain) => levelCell(profile.domains[domain])),
    profile.status,
    profile.reason ?? "",
  ]);
  return textTable(["student", "year", "grade", ...DOMAINS, "status", "note"], rows, ["grade"]);
}

function levelCell({ state, level, pointsNeeded }: DomainResult): string {
  if (level === null) return WITHOUT_LEVEL[state];
  return pointsNeeded ? `${level} (+${Math.ceil(pointsNeeded)})` : String(level);
}
