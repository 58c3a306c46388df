import { type Command, Option } from "commander";
import { run, SIMULATED_COHORT, type SimulationOptions } from "../../app/index.ts";
import { saveFile } from "../disk.ts";
import { plainTable, print } from "../formats.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";
import { checkNothingIsOverwritten } from "../outputs.ts";

const { designs, exits, students, schools } = SIMULATED_COHORT;

export function addSimulate(program: Command): void {
  const design = new Option(
    "--design <design>",
    "study: one class from grade 3 to 7, with one score; district: four domains, with entry in any grade and year",
  );
  const exit = new Option("--exit <exit>", "what decides exit in the study design: the cut score, or chance");
  const command = program
    .command("simulate")
    .description("write a simulated cohort file")
    .addOption(design.choices(designs).default("study"))
    .addOption(exit.choices(exits).default("rule"))
    .option("--students <n>", "number of students", wholeNumber(1, students.most), students.usual)
    .option("--schools <n>", "number of schools", wholeNumber(1, schools.most), schools.usual)
    .option("--save-cuts <file>", "also write the cut scores that the simulation used");
  addCommonOptions(command, "csv").action(simulate);
}

async function simulate(flags: CommonFlags & SimulationOptions & { saveCuts?: string }): Promise<void> {
  checkNothingIsOverwritten([], flags);
  const output = await run({ task: "simulate", ...flags });
  if (flags.saveCuts !== undefined) saveFile(flags.saveCuts, output.csv("cuts"));
  print(flags, output, () => plainTable(output.table));
}
