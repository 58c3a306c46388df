import type { Command } from "commander";
import { run } from "../../app/index.ts";
import { saveFile } from "../disk.ts";
import { plainTable, print } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
  notEmpty,
} from "../options.ts";
import { addReleaseOptions, type ReleaseFlags, releaseSettings } from "../plan-options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addTargetOptions, addWhereOption } from "../student-options.ts";

export function addReport(program: Command): void {
  const command = program
    .command("report")
    .description("make the district report, safe to share, and print its results")
    .option("--save <file>", "save the printable pages as .html", notEmpty)
    .option("--workbook <file>", "save every table as .xlsx", notEmpty)
    .option("--district <name>", "the district's name, for the title");
  addCommonOptions(
    addUsingOption(
      addModelOptions(addInputOptions(addWhereOption(addTargetOptions(addReleaseOptions(command))))),
    ),
  ).action(report);
}

async function report(paths: string[], flags: ModelFlags & ReleaseFlags): Promise<void> {
  const { files, settings } = await requestFrom(paths, flags);
  const output = await run(
    { task: "report", files, settings: { ...settings, ...releaseSettings(flags) } },
    terminalHost(flags),
  );
  if (flags.save !== undefined) saveFile(flags.save, output.html());
  if (flags.workbook !== undefined) saveFile(flags.workbook, output.workbook());
  const { header, rows } = output.report.tables.results;
  const shown = header.flatMap((name, at) =>
    /^(year|school|disability|tested|former)$|percent/.test(name) ? at : [],
  );
  const pick = <Item>(cells: Item[]): Item[] => shown.map((at) => cells[at]);
  print({ format: flags.format }, output, () =>
    plainTable({ header: pick(header), rows: Array.from(rows, pick) }),
  );
}
