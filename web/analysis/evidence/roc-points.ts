import { writeCsv } from "../../io/formats/write-csv.ts";
import type { Discrimination } from "./results.ts";

const HEADER = ["curve", "threshold", "true_positives", "false_positives", "exits", "stays", "tpr", "fpr"];

/** In-sample counts are means over draws, whose rounding errors could take a rate past 1. */
const rounded = (value: number): number => Number(value.toFixed(6));

/** A row for each named curve and threshold, from 0 to 1 by hundredths. */
export function rocPointsCsv(curves: Record<string, Discrimination>): string {
  const rows = Object.entries(curves).flatMap(([name, { roc, exits, stays }]) =>
    roc.map(({ truePositives, falsePositives }, percent) => [
      name,
      percent / 100,
      rounded(truePositives),
      rounded(falsePositives),
      exits,
      stays,
      exits > 0 ? rounded(truePositives / exits) : null,
      stays > 0 ? rounded(falsePositives / stays) : null,
    ]),
  );
  return writeCsv(HEADER, rows);
}
