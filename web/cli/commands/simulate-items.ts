import { type Command, Option } from "commander";
import { ITEM_DESIGNS, type ItemSimulation, simulateItemTest } from "../../analysis/irt/simulate-items.ts";
import { loadEngine } from "../../engine/engine.ts";
import { writeCsv } from "../../io/formats/write-csv.ts";
import { saveFile } from "../disk.ts";
import { printAs, textTable } from "../formats.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";

const MOST_STUDENTS = 200_000;

export function addSimulateItems(program: Command): void {
  const design = new Option(
    "--design <design>",
    "domains: one test of four domains; growth: two occasions with common items",
  );
  const command = program
    .command("simulate-items")
    .description("write simulated item responses")
    .addOption(design.choices(Object.keys(ITEM_DESIGNS)).default("domains"))
    .option("--students <n>", "number of test takers", wholeNumber(1, MOST_STUDENTS), 600)
    .option("--save-design <file>", "also write the design that calibrate needs");
  addCommonOptions(command, "csv").action(simulate);
}

async function simulate(flags: CommonFlags & ItemSimulation & { saveDesign?: string }): Promise<void> {
  const { responses, design } = simulateItemTest(await loadEngine(), flags);
  if (flags.saveDesign !== undefined) saveFile(flags.saveDesign, writeCsv(design.header, design.rows));
  printAs(flags.format, {
    json: () => ({ responses, design }),
    csv: () => writeCsv(responses.header, responses.rows),
    table: () =>
      textTable(
        responses.header,
        responses.rows.map((row) => row.map((cell) => String(cell ?? ""))),
      ),
  });
}
