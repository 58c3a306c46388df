import { writeCsv } from "../../io/formats/write-csv.ts";
import type { Discrimination } from "./results.ts";

const HEADER = ["curve", "threshold", "true_positives", "false_positives", "exits", "stays", "tpr", "fpr"];

/** A row for each named curve and threshold, from 0 to 1 by hundredths. */
export function rocPointsCsv(curves: Record<string, Discrimination>): string {
  const rows = Object.entries(curves).flatMap(([name, { roc, exits, stays }]) =>
    roc.map(({ truePositives, falsePositives }, percent) => [
      name,
      percent / 100,
      truePositives,
      falsePositives,
      exits,
      stays,
      exits > 0 ? truePositives / exits : null,
      stays > 0 ? falsePositives / stays : null,
    ]),
  );
  return writeCsv(HEADER, rows);
}
