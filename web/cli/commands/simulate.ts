import { type Command, Option } from "commander";
import type { SimulationOptions } from "../../analysis/design/options.ts";
import { simulateCohort } from "../../app/simulate.ts";
import { InputError } from "../../base/problem.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { loadEngine } from "../../engine/engine.ts";
import { LEVELS } from "../../io/cuts/cuts-table.ts";
import { elpa21Cuts } from "../../io/cuts/elpa21-cuts.ts";
import { type Cell, csvPieces, writeCsv } from "../../io/formats/write-csv.ts";
import { saveFile } from "../disk.ts";
import { asObjects, printAs, textTable } from "../formats.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";

const MOST_STUDENTS = 2_000_000;
const MOST_SCHOOLS = 20_000;

export function addSimulate(program: Command): void {
  const design = new Option(
    "--design <design>",
    "study: one class from grade 3 to 7, with one score; district: ELPA21 domains, with entry in any grade and year",
  );
  const exit = new Option("--exit <exit>", "what decides exit in the study design: the cut score, or chance");
  const command = program
    .command("simulate")
    .description("write a simulated cohort file")
    .addOption(design.choices(["study", "district"]).default("study"))
    .addOption(exit.choices(["rule", "hazard"]).default("rule"))
    .option("--students <n>", "number of students", wholeNumber(1, MOST_STUDENTS), 277)
    .option("--schools <n>", "number of schools", wholeNumber(1, MOST_SCHOOLS), 18)
    .option("--save-cuts <file>", "also write the cut scores that the simulation used");
  addCommonOptions(command, "csv").action(simulate);
}

async function simulate(flags: CommonFlags & SimulationOptions & { saveCuts?: string }): Promise<void> {
  const { format, saveCuts, ...options } = flags;
  if (options.design === "district" && options.exit === "hazard") {
    throw new InputError({
      message: "In the district design, exit always follows the ELPA21 rule.",
      fix: "Leave out --exit, or use --design study.",
    });
  }
  const { header, rows, cuts: ownCuts } = simulateCohort(await loadEngine(), options);
  const cuts = ownCuts ?? builtInCuts();
  if (saveCuts !== undefined) saveFile(saveCuts, writeCsv(cuts.header, cuts.rows));
  const asText = (row: Cell[]) => row.map((cell) => String(cell ?? ""));
  printAs(format, {
    json: () => ({ rows: asObjects(header, rows), cuts: asObjects(cuts.header, cuts.rows) }),
    csv: () => csvPieces(header, rows),
    table: () => textTable(header, Array.from(rows, asText)),
  });
}

function builtInCuts(): { header: string[]; rows: Cell[][] } {
  return {
    header: ["grade", "domain", ...LEVELS, "source"],
    rows: elpa21Cuts().rows.map((row) => [
      gradeLabel(row.grade),
      row.domain,
      ...row.lowestScores,
      row.source,
    ]),
  };
}
