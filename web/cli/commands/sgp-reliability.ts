import type { Command } from "commander";
import { MOST_PRIOR_YEARS, run } from "../../app/index.ts";
import { print, textTable } from "../formats.ts";
import { fraction } from "../item-options.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";

interface Flags extends CommonFlags {
  reliability: number[];
  correlation: number[];
  priorYears: number;
  lasting?: boolean;
}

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
  const { reliability: reliabilities, correlation: correlations, priorYears, lasting } = flags;
  const output = await run({ task: "sgp-reliability", reliabilities, correlations, priorYears, lasting });
  const { header, rows } = output.table;
  const cells = Array.from(rows, (row) => [...row.slice(0, -1).map(String), Number(row.at(-1)).toFixed(3)]);
  print(flags, output, () => textTable(header, cells, header));
}
