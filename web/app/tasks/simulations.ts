import { DEFAULT_SEED, type SimulationOptions } from "../../analysis/design/options.ts";
import { ITEM_DESIGNS, type ItemSimulation, simulateItemTest } from "../../analysis/irt/simulate-items.ts";
import { InputError } from "../../base/problem.ts";
import { cutsTable } from "../../io/cuts/write-cuts.ts";
import { type Cell, csvPieces } from "../../io/formats/write-csv.ts";
import { DEFAULT_TEST } from "../../standards/known-tests.ts";
import { cutPeriodsOf } from "../../standards/periods.ts";
import { asObjects, type Rows } from "../lazy-lists.ts";
import { type Context, checkChoice, checkWholeNumber, type Output } from "../request.ts";
import { simulateCohort } from "../simulate.ts";

export const SIMULATED_COHORT = {
  designs: ["study", "district"],
  exits: ["rule", "hazard"],
  students: { usual: 277, most: 2_000_000 },
  schools: { usual: 18, most: 20_000 },
} as const;

export const SIMULATED_TEST = { designs: Object.keys(ITEM_DESIGNS), students: { usual: 600, most: 200_000 } };

const asCsv = ({ header, rows }: Rows): Iterable<string> => csvPieces(header, rows);

export async function simulate(
  { engine }: Context,
  options: Partial<SimulationOptions>,
): Promise<
  Output<Record<"rows" | "cuts", Iterable<Record<string, Cell>>>, "rows" | "cuts"> & { table: Rows }
> {
  const limits = SIMULATED_COHORT;
  const { design = "study", exit = "rule", seed = DEFAULT_SEED } = options;
  const { students = limits.students.usual, schools = limits.schools.usual } = options;
  checkChoice("The design", design, limits.designs);
  checkChoice("What decides exit", exit, limits.exits);
  checkWholeNumber("The number of students", students, 1, limits.students.most);
  checkWholeNumber("The number of schools", schools, 1, limits.schools.most);
  if (design === "district" && exit === "hazard") {
    throw new InputError({
      message: `In the district design, exit always follows the ${DEFAULT_TEST.name} rule.`,
      fix: "Leave out the exit rule, or use the study's design.",
    });
  }
  const table = simulateCohort(engine, { design, exit, students, schools, seed });
  const cuts = table.cuts ?? builtInCuts();
  return {
    table,
    data: { rows: asObjects(table), cuts: asObjects(cuts) },
    csv: (which) => asCsv(which === "cuts" ? cuts : table),
  };
}

function builtInCuts(): Rows {
  const { header, rows } = cutsTable(DEFAULT_TEST, cutPeriodsOf(DEFAULT_TEST, null));
  // The last column is for notes, which published cuts do not have.
  return { header: header.slice(0, -1), rows: rows.map((row) => row.slice(0, -1)) };
}

export async function simulateItems(
  { engine }: Context,
  {
    design = "domains",
    students = SIMULATED_TEST.students.usual,
    seed = DEFAULT_SEED,
  }: Partial<ItemSimulation>,
): Promise<Output<Record<"responses" | "design", Rows>, "responses" | "design">> {
  checkChoice("The design", design, SIMULATED_TEST.designs);
  checkWholeNumber("The number of test takers", students, 1, SIMULATED_TEST.students.most);
  const test = simulateItemTest(engine, { design, students, seed });
  const data = { responses: test.responses, design: test.design };
  return { data, csv: (table = "responses") => asCsv(data[table]) };
}
