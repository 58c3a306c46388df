import { parseYear } from "./cells.ts";
import type { Source } from "./source.ts";
import { countOf } from "./wording.ts";

const LONGEST_GAP = 5;
const SHARE_OF_STRAYS = 0.02;

export function readYears(source: Source): Float64Array | null {
  if (!source.has("year")) return null;
  // A column called "year" that the user named as time may hold -1.5, 0.5 and so on.
  const isTime = source.sheets.every(({ mapping }) => mapping.get("year") === mapping.get("time"));
  if (isTime && source.values("year").some((text) => typeof parseYear(text) !== "number")) {
    for (const { mapping } of source.sheets) mapping.delete("year");
    return null;
  }
  const years = source.numbers("year", () => parseYear);
  checkLastYear(source, years);
  return years;
}

/** Only students seen in the last year are forecast, so one mistyped year would leave everybody else out. */
function checkLastYear(source: Source, years: Float64Array): void {
  const [last, previous] = [...new Set(years)].filter((year) => !Number.isNaN(year)).sort((a, b) => b - a);
  if (!(last - previous > LONGEST_GAP)) return;
  const strays = years.filter((year) => year === last).length;
  if (strays > Math.max(1, SHARE_OF_STRAYS * years.length)) return;
  years.forEach((year, record) => {
    if (year !== last) return;
    source.complain(record, "year", {
      message: `${last} is ${countOf(last - previous, "year")} after every other year, and looks like a typing mistake.`,
      fix: "Correct it, or delete the row.",
    });
  });
}
