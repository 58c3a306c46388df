import type { Command } from "commander";
import { run } from "../../app/index.ts";
import { saveFile } from "../disk.ts";
import { plainTable, print } from "../formats.ts";
import { loadTables } from "../gather-files.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
  notEmpty,
} from "../options.ts";
import { checkNothingIsOverwritten } from "../outputs.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addListOptions, addTargetOptions } from "../student-options.ts";

interface FamilyFlags extends ModelFlags {
  phrases?: string[];
  district?: string;
  contact?: string;
  forecast: boolean;
}

export function addFamilies(program: Command): void {
  const command = program
    .command("families")
    .description("give the family page's fields in each home language, for a mail merge")
    .option("--phrases <file>", "a translator's phrases; repeatable", (path, earlier: string[] = []) => [
      ...earlier,
      notEmpty(path),
    ])
    .option("--save-phrases <file>", "save the phrases as .xlsx, for a translator", notEmpty)
    .option("--workbook <file>", "also save the fields as .xlsx", notEmpty)
    .option("--district <name>", "the district's name")
    .option("--contact <text>", "whom families can ask")
    .option("--no-forecast", "leave the long-range forecast off");
  addCommonOptions(
    addModelOptions(addInputOptions(addUsingOption(addListOptions(addTargetOptions(command))))),
    "csv",
  ).action(families);
}

async function families(paths: string[], flags: FamilyFlags): Promise<void> {
  checkNothingIsOverwritten(flags.phrases ?? [], flags);
  const { files, settings } = await requestFrom(paths, flags);
  const output = await run(
    {
      task: "families",
      files,
      settings: { ...settings, districtName: flags.district, districtContact: flags.contact },
      phrases: await loadTables(flags.phrases ?? []),
      leavesForecastOff: flags.forecast ? undefined : true,
    },
    terminalHost(flags),
  );
  if (flags.savePhrases !== undefined) saveFile(flags.savePhrases, output.phrases());
  if (flags.workbook !== undefined) saveFile(flags.workbook, output.workbook());
  print({ format: flags.format }, output, () => plainTable(output.table));
}
