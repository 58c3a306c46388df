import { type Command, Option } from "commander";
import { type Cell, PLAN_TABLES, run } from "../../app/index.ts";
import { saveFile } from "../disk.ts";
import { plainTable, print } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
} from "../options.ts";
import { addReleaseOptions, type ReleaseFlags, releaseSettings } from "../plan-options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addListOptions, addTargetOptions } from "../student-options.ts";

type PlanFlags = ModelFlags & ReleaseFlags & { table: (typeof PLAN_TABLES)[number] };

export function addPlan(program: Command): void {
  const command = program
    .command("plan")
    .description("print a planning table that is safe to share, or the exact staffing or students")
    .addOption(new Option("--table <table>", "which table").choices(PLAN_TABLES).default("exits"))
    .option("--workbook <file>", "also save the table as .xlsx");
  addCommonOptions(
    addUsingOption(
      addModelOptions(addInputOptions(addListOptions(addTargetOptions(addReleaseOptions(command))))),
    ),
  ).action(plan);
}

async function plan(paths: string[], flags: PlanFlags): Promise<void> {
  const { files, settings } = await requestFrom(paths, flags);
  const output = await run(
    { task: "plan", table: flags.table, files, settings: { ...settings, ...releaseSettings(flags) } },
    terminalHost(flags),
  );
  if (flags.workbook !== undefined) saveFile(flags.workbook, output.workbook());
  const shown = (cell: Cell) => (typeof cell === "number" ? String(Number(cell.toFixed(3))) : (cell ?? ""));
  print({ format: flags.format }, output, () => plainTable(output.table, shown));
}
