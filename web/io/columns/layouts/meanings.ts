// An export's own codes, put in the words that every file may use.

import { DOMAINS } from "../../../cohort/cohort.ts";
import { cleanCell, findColumns, isFilled } from "../../formats/table.ts";
import type { Field, Mapping } from "../mapping.ts";
import type { Layout } from "./layout.ts";

type Readers = Map<Field, { header: string; read: (cells: string[]) => string }>;

/** For the fields that have codes. `ending` is that of the headers of the mapping's year. */
export function codeReaders(layout: Layout, headers: string[], mapping: Mapping, ending = ""): Readers {
  const meanings = (layout.meanings ?? []).flatMap(({ role, headers: coded, when, means }) =>
    (role.includes("#") ? DOMAINS : [""]).map((domain) => ({
      field: role.replace("#", domain) as Field,
      columns: coded?.flatMap((header) => findColumns(headers, header.replace("#", domain) + ending)),
      when: new RegExp(when, "i"),
      means,
    })),
  );
  const readers: Readers = new Map();
  for (const [field, columns] of mapping) {
    const own = meanings.filter((meaning) => meaning.field === field);
    if (own.length === 0) continue;
    const read = (cells: string[]): string => {
      for (const { columns: coded = columns, when, means } of own) {
        const text = firstFilled(cells, coded);
        if (when.test(text)) return text.replace(when, means);
      }
      return firstFilled(cells, columns);
    };
    readers.set(field, { header: headers[columns[0]], read });
  }
  return readers;
}

function firstFilled(cells: string[], columns: number[]): string {
  return cleanCell(cells[columns.find((column) => isFilled(cells[column] ?? "")) ?? -1] ?? "");
}
