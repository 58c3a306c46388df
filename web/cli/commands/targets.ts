import type { Command } from "commander";
import { type Result, run, type StudentTarget } from "../../app/index.ts";
import { formatCount } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { section } from "../evidence-cells.ts";
import { percent, print, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addListOptions, addTargetOptions } from "../student-options.ts";

export function addTargets(program: Command): void {
  const command = program
    .command("targets")
    .description("give each current student's target for next spring, and the chance of meeting it");
  addCommonOptions(
    addModelOptions(addInputOptions(addUsingOption(addListOptions(addTargetOptions(command))))),
  ).action(targets);
}

async function targets(paths: string[], flags: ModelFlags): Promise<void> {
  const output = await run({ task: "targets", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  print(flags, output, () => targetTables(output.data));
}

function studentCells(target: StudentTarget): string[] {
  const { reason, grade, chance, metLast, estimatedLevel } = target;
  const notes = [
    estimatedLevel !== null && `Estimated level ${estimatedLevel}`,
    target.firstLevelUnknown && "First level unknown",
  ];
  return [
    target.student,
    reason ?? notes.filter(Boolean).join(". "),
    grade === null ? "" : gradeLabel(grade),
    String(target.targetLevel ?? ""),
    String(target.targetScore ?? ""),
    chance === null ? "" : percent(chance),
    metLast === null ? "" : metLast ? "yes" : "no",
  ];
}

function targetTables({ students, schools, rule, basis }: Result<"targets">["data"]): string {
  const whole = (share: number): string => String(Math.round(100 * share));
  const bySchool = schools.flatMap(({ school, past, expected }) =>
    [
      ...past.map(({ year, students: size, share }) => ({ year, size, text: whole(share) })),
      ...(expected ? [expected] : []).map(({ year, students: size, share }) => ({
        year,
        size,
        text: `expected ${whole(share.estimate)} (${whole(share.low)} to ${whole(share.high)})`,
      })),
    ].map(({ year, size, text }) => [school ?? "All", String(year ?? ""), formatCount(size), text]),
  );
  const rows = Array.from(students, studentCells);
  return (
    textLines([`Targets are ${rule.description}. Source: ${rule.source}.`, ...(basis ? [basis] : [])]) +
    section(
      "Percent who meet their targets. These are exact: the district report is the one to share",
      ["school", "spring", "students", "percent"],
      bySchool,
    ) +
    section(
      "Each student",
      ["student", "note", "next grade", "level", "score", "chance", "met last"],
      rows,
      2,
    )
  );
}
