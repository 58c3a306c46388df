// Each student's home language, from the columns that the roster or the results give.

import { NO_VALUE, valuesAt } from "../../cohort/student-columns.ts";
import { headerKey } from "../../io/formats/table.ts";
import type { StudentTable } from "../students/student-table.ts";
import { areCodes, languageOf } from "./language-names.ts";

export interface HomeLanguages {
  /** Those that were read, best first. */
  headers: string[];
  names: string[];
  /** Per entry: an index into `names`, or `NO_VALUE`. */
  codes: Int32Array;
}

/** Best first: the language that a family asked to be written to in comes before the one that it speaks. */
const HEADERS = [
  "(parent|guardian|family|home)?(preferred)?(correspondence|communication|contact|preferred|parent|guardian)",
  "(student)?(primary)?home",
  "(student)?(primary|native|first)?",
].flatMap((kind) =>
  ["(name|description|desc)?", "code"].map(
    (ending) => new RegExp(`^${kind}lang(uage)?(spoken)?((at|in)home)?${ending}$`),
  ),
);

/** Where the best column is blank for a student, the next one counts. */
export function homeLanguagesOf({
  columns,
  entries,
}: Pick<StudentTable, "columns" | "entries">): HomeLanguages {
  const found = HEADERS.flatMap((pattern) => columns.filter(({ header }) => pattern.test(headerKey(header))));
  const names: string[] = [];
  const byKey = new Map<string, number>();
  const codeOf = (name: string): number => {
    const key = headerKey(name);
    if (!byKey.has(key)) byKey.set(key, names.push(name) - 1);
    return byKey.get(key) as number;
  };
  const codes = new Int32Array(entries).fill(NO_VALUE);
  for (const column of found) {
    const known: number[] = [];
    const isOfCodes = areCodes(column.values);
    for (let entry = 0; entry < entries; entry++) {
      const [value] = codes[entry] === NO_VALUE ? valuesAt(column, entry) : [];
      if (value === undefined) continue;
      known[value] ??= codeOf(languageOf(column.values[value], isOfCodes).name);
      codes[entry] = known[value];
    }
  }
  return { headers: found.map(({ header }) => header), names, codes };
}
