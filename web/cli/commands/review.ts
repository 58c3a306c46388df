import type { Command } from "commander";
import { BY_CHANCE, type Result, type ReviewCounts, run } from "../../app/index.ts";
import { formatCount } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { section } from "../evidence-cells.ts";
import { print, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
  notEmpty,
  tableOption,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addWhereOption } from "../student-options.ts";

const TABLES = ["students", "totals"] as const;

type Flags = ModelFlags & { table: (typeof TABLES)[number]; by?: string[] };

export function addReview(program: Command): void {
  const command = program
    .command("review")
    .description("set each student's newest score beside the range forecast without it")
    .option(
      "--by <header>",
      "give totals by this column as well as by school and teacher, repeatable",
      (header: string, earlier: string[] = []) => [...earlier, notEmpty(header)],
    )
    .addOption(tableOption(TABLES));
  addCommonOptions(addModelOptions(addInputOptions(addUsingOption(addWhereOption(command))))).action(review);
}

async function review(paths: string[], flags: Flags): Promise<void> {
  const output = await run(
    { task: "review", by: flags.by, ...(await requestFrom(paths, flags)) },
    terminalHost(flags),
  );
  print(flags, output, () => reviewTables(output.data, flags.table));
}

function reviewTables(
  { year, students, total, totals }: Result<"review">["data"],
  table: Flags["table"],
): string {
  const cells = ({ students: all, below, within, above, withoutRange }: ReviewCounts): string[] =>
    [all, below, within, above, withoutRange].map(formatCount);
  const summary = section(
    `Spring ${year} beside its 80% ranges`,
    ["group", "students", "below", "within", "above", "no range"],
    [
      ["everyone", ...cells(total)],
      ...totals.flatMap(({ column, groups }) =>
        groups.map((one) => [`${column}: ${one.group}`, ...cells(one)]),
      ),
    ],
  );
  const rows = Array.from(
    table === "totals" ? [] : students,
    ({ student, grade, score, low, high, result, reason }) => [
      student,
      result ?? reason ?? "",
      gradeLabel(grade),
      String(score ?? ""),
      low === null ? "" : `${low} to ${high}`,
    ],
  );
  return (
    textLines([BY_CHANCE]) +
    summary +
    section("Each student", ["student", "result", "grade", "score", "range"], rows, 2)
  );
}
