import type { Command } from "commander";
import { MOST_PRIOR_YEARS } from "../../analysis/irt/growth-from-scores.ts";
import { indices } from "../../base/arrays.ts";
import { loadEngine } from "../../engine/engine.ts";
import { writeCsv } from "../../io/formats/write-csv.ts";
import { printAs, textTable } from "../formats.ts";
import { fraction } from "../item-files.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";

interface Flags extends CommonFlags {
  reliability: number[];
  correlation: number[];
  priorYears: number;
  lasting?: boolean;
}

const HEADER = ["test_reliability", "correlation", "prior_years", "reliability"];

export function addSgpReliability(program: Command): void {
  const fractions = (text: string) => text.split(",").map(fraction);
  const command = program
    .command("sgp-reliability")
    .description("work out how reliable growth percentiles would be, without any data")
    .option("--reliability <list>", "test reliabilities, with commas between", fractions, [0.85, 0.9, 0.95])
    .option(
      "--correlation <list>",
      "correlations of true scores a year apart",
      fractions,
      [0.7, 0.8, 0.85, 0.9],
    )
    .option("--prior-years <n>", "from one prior year up to this many", wholeNumber(1, MOST_PRIOR_YEARS), 1)
    .option("--lasting", "the correlation is the same however many years apart, and does not fade");
  addCommonOptions(command).action(tabulate);
}

async function tabulate(flags: Flags): Promise<void> {
  const engine = await loadEngine();
  const results = flags.reliability.flatMap((testReliability) =>
    flags.correlation.flatMap((correlation) =>
      indices(flags.priorYears + 1, 1).map((priorYears) => {
        const plan = { testReliability, correlation, priorYears };
        return { ...plan, reliability: engine.plannedReliability({ ...plan, fading: !flags.lasting }) };
      }),
    ),
  );
  const rows = results.map((result) => Object.values(result));
  printAs(flags.format, {
    json: () => ({ results }),
    csv: () => writeCsv(HEADER, rows),
    table: () =>
      textTable(
        HEADER,
        rows.map((row) => [...row.slice(0, -1).map(String), row[3].toFixed(3)]),
        HEADER,
      ),
  });
}
