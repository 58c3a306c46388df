import { type Command, Option } from "commander";
import { type Cell, LONG_TERM_YEARS, PLAN_TABLES, run, SMALLEST_GROUPS } from "../../app/index.ts";
import { saveFile } from "../disk.ts";
import { plainTable, print } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
  wholeNumber,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

type PlanFlags = ModelFlags & { table: (typeof PLAN_TABLES)[number] };

export function addPlan(program: Command): void {
  const { usual, fewest, most } = LONG_TERM_YEARS;
  const command = program
    .command("plan")
    .description("print a planning table, safe to share, or the roster")
    .addOption(new Option("--table <table>", "which table").choices(PLAN_TABLES).default("exits"))
    .option(
      "--smallest-group <n>",
      "merge groups under this size",
      wholeNumber(SMALLEST_GROUPS.fewest, SMALLEST_GROUPS.most),
      SMALLEST_GROUPS.fewest,
    )
    .option(
      "--long-term <years>",
      "the long-term threshold, for the roster",
      wholeNumber(fewest, most),
      usual,
    )
    .option("--workbook <file>", "also save the table as .xlsx");
  addCommonOptions(addUsingOption(addModelOptions(addInputOptions(command)))).action(plan);
}

async function plan(paths: string[], flags: PlanFlags): Promise<void> {
  const output = await run(
    { task: "plan", table: flags.table, ...(await requestFrom(paths, flags)) },
    terminalHost(flags),
  );
  if (flags.workbook !== undefined) saveFile(flags.workbook, output.workbook());
  const shown = (cell: Cell) => (typeof cell === "number" ? String(Number(cell.toFixed(3))) : (cell ?? ""));
  print({ format: flags.format }, output, () => plainTable(output.table, shown));
}
