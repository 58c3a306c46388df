import { type Command, Option } from "commander";
import { type ItemSimulation, run, SIMULATED_TEST } from "../../app/index.ts";
import { saveFile } from "../disk.ts";
import { plainTable, print } from "../formats.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";
import { checkNothingIsOverwritten } from "../outputs.ts";

const { designs, students } = SIMULATED_TEST;

export function addSimulateItems(program: Command): void {
  const design = new Option(
    "--design <design>",
    "domains: one test of four domains; growth: two occasions with common items",
  );
  const command = program
    .command("simulate-items")
    .description("write simulated item responses")
    .addOption(design.choices(designs).default("domains"))
    .option("--students <n>", "number of test takers", wholeNumber(1, students.most), students.usual)
    .option("--save-design <file>", "also write the design that calibrate needs");
  addCommonOptions(command, "csv").action(simulate);
}

async function simulate(flags: CommonFlags & ItemSimulation & { saveDesign?: string }): Promise<void> {
  checkNothingIsOverwritten([], flags);
  const output = await run({ task: "simulate-items", ...flags });
  if (flags.saveDesign !== undefined) saveFile(flags.saveDesign, output.csv("design"));
  print(flags, output, () => plainTable(output.data.responses));
}
