import { type Command, Option } from "commander";
import { MAX_YEARS } from "../../analysis/design/options.ts";
import { LONG_TERM_YEARS } from "../../analysis/report/planning/long-term.ts";
import { rosterTable } from "../../analysis/report/planning/roster-table.ts";
import { SUMMARIES, type Summary, summaryTable } from "../../analysis/report/planning/summary-tables.ts";
import { SMALLEST_GROUP } from "../../analysis/report/planning/suppress.ts";
import { reportOf } from "../../analysis/report/report.ts";
import { enrolledStudents } from "../../cohort/enrollment.ts";
import { type Cell, csvPieces } from "../../io/formats/write-csv.ts";
import { workbookPieces } from "../../io/formats/write-workbook.ts";
import { addCompositeOptions } from "../composite-options.ts";
import { saveFile } from "../disk.ts";
import { addUsingOption, forecastFiles } from "../forecast-files.ts";
import { asObjects, printAs, textTable } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  wholeNumber,
} from "../options.ts";

interface PlanFlags extends ModelFlags {
  table: Summary | "students";
  smallestGroup: number;
  longTerm: number;
}

export function addPlan(program: Command): void {
  const { usual, fewest, most } = LONG_TERM_YEARS;
  const command = program
    .command("plan")
    .description("print a planning table, with small groups suppressed, or the roster")
    .addOption(
      new Option("--table <table>", "which table").choices([...SUMMARIES, "students"]).default("exits"),
    )
    .option(
      "--smallest-group <n>",
      "suppress groups under this size",
      wholeNumber(SMALLEST_GROUP, 100),
      SMALLEST_GROUP,
    )
    .option(
      "--long-term <years>",
      "the long-term threshold, for the roster",
      wholeNumber(fewest, most),
      usual,
    )
    .option("--workbook <file>", "also save the table as .xlsx");
  addCommonOptions(addUsingOption(addCompositeOptions(addModelOptions(addInputOptions(command))))).action(
    plan,
  );
}

async function plan(paths: string[], flags: PlanFlags): Promise<void> {
  const found = await forecastFiles(paths, flags, MAX_YEARS);
  if (!found) return;
  const { engine, observed, forecasts, notes } = found;
  const report = reportOf(engine, observed, {
    rule: forecasts.forecaster.specification.rule,
    forecasts,
    notes,
  });
  const current = enrolledStudents(report.students);
  const table =
    flags.table === "students"
      ? rosterTable(report, current, flags.longTerm)
      : summaryTable(report, flags.table, flags.smallestGroup);
  if (flags.workbook !== undefined) saveFile(flags.workbook, workbookPieces([table]));
  const { header, rows } = table;
  const shown = (cell: Cell) => (typeof cell === "number" ? String(Number(cell.toFixed(3))) : (cell ?? ""));
  printAs(flags.format, {
    json: () => ({
      rows: asObjects(header, rows),
      notes,
    }),
    csv: () => csvPieces(header, rows),
    table: () =>
      textTable(
        header,
        Array.from(rows, (row) => row.map(shown)),
      ),
  });
}
