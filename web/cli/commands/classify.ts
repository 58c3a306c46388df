import type { Command } from "commander";
import { classificationsCsv, particularsOf } from "../../analysis/report/student-exports.ts";
import { classifyCohort } from "../../analysis/rules/classify.ts";
import type { Classification, DomainResult } from "../../analysis/rules/results.ts";
import { mapped } from "../../base/sequence.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { loadEngine } from "../../engine/engine.ts";
import { printAs, textLines, textTable } from "../formats.ts";
import { loadInput } from "../load-input.ts";
import { addCommonOptions, addInputOptions, type CommonFlags, type InputFlags } from "../options.ts";

const CAPTION = "Each domain's level, with the points still needed for level 4.";
const WITHOUT_LEVEL = { scored: "no cuts", blank: "", exempt: "exempt", notAttempted: "not attempted" };

export function addClassify(program: Command): void {
  const command = program.command("classify").description("give each test its ELPA21 levels and status");
  addCommonOptions(addInputOptions(command)).action(classify);
}

async function classify(paths: string[], flags: CommonFlags & InputFlags): Promise<void> {
  const { cohort, cuts } = await loadInput(paths, flags);
  const results = classifyCohort(await loadEngine(), cohort, cuts);
  printAs(flags.format, {
    json: () => ({ results: mapped(results, classificationJson), simulated: cohort.simulated }),
    csv: () => classificationsCsv(results, particularsOf(cohort)),
    table: () => textLines([CAPTION, ""]) + classificationTable(results),
  });
}

function classificationJson({ student, grade, year, profile }: Classification) {
  const byDomain = (key: keyof DomainResult) =>
    Object.fromEntries(DOMAINS.map((domain) => [domain, profile.domains[domain][key]]));
  return {
    student,
    grade,
    year,
    levels: byDomain("level"),
    status: profile.status,
    pointsNeeded: byDomain("pointsNeeded"),
    states: byDomain("state"),
    reason: profile.reason,
  };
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
