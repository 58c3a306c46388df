// Each student's value in the columns that are kept for filtering: the roster's, or else that of their latest test.

import { compareNames } from "../../base/name-order.ts";
import { NO_VALUE, type StudentColumn } from "../../cohort/student-columns.ts";
import { isMissing } from "../cells/cells.ts";
import { BETWEEN_TEACHERS, isFilterField, namesTeacher } from "../columns/filter-columns.ts";
import type { Field } from "../columns/mapping.ts";
import { isSecretCell } from "../columns/private-columns.ts";
import { UNSAVED_FORMULA } from "../formats/table.ts";
import { ignoringCase } from "./labels.ts";
import type { PlacedSheet, Source } from "./source.ts";

const TEACHER_SEPARATORS = new RegExp(`[${BETWEEN_TEACHERS}|\\n]| [/&] `);

/** A source, and the entry of each of its records, or `NO_VALUE`. */
export interface EntryRows {
  source: Source;
  entries: Int32Array;
}

/** Later sources take the place of earlier ones, for the entries that they have. */
export function readStudentColumns(sources: EntryRows[], count: number): StudentColumn[] {
  const headers = new Map<Field, string>();
  const sheets = sources.map(sheetsInUse);
  for (const own of sheets.toReversed())
    for (const { columns } of own)
      for (const [field, { header }] of columns)
        if (isFilterField(field) && !headers.has(field)) headers.set(field, header);
  const columns = [...headers].map(([field, header]) => readColumn(sources, sheets, count, field, header));
  const teacher = columns.find(({ header, values }) => namesTeacher(header) && values.length > 0);
  return columns.map((column) => ({ ...column, isTeacher: column === teacher }));
}

/** A newcomer's row may be in a sheet of which the cohort has none. */
function sheetsInUse({ source, entries }: EntryRows): PlacedSheet[] {
  const kept = source.keptSheets;
  return source.sheets.filter(
    (sheet) =>
      kept.includes(sheet) || entries.subarray(sheet.start, sheet.end).some((entry) => entry !== NO_VALUE),
  );
}

function readColumn(
  sources: EntryRows[],
  sheets: PlacedSheet[][],
  count: number,
  field: Field,
  header: string,
): Omit<StudentColumn, "isTeacher"> {
  const texts: string[] = [];
  const codeByKey = new Map<string, number>();
  const codeOf = (text: string): number => {
    const key = ignoringCase(text);
    if (!codeByKey.has(key)) codeByKey.set(key, texts.push(text) - 1);
    const code = codeByKey.get(key) as number;
    if (text < texts[code]) texts[code] = text;
    return code;
  };
  const codesIn = (cell: string): number[] =>
    (namesTeacher(header) ? cell.split(TEACHER_SEPARATORS).map((name) => name.trim()) : [cell])
      .filter((text) => !isMissing(text) && text !== UNSAVED_FORMULA && !isSecretCell(text))
      .map(codeOf);
  const first = new Int32Array(count).fill(NO_VALUE);
  const others = new Map<number, Set<number>>();
  for (const [at, { source, entries }] of sources.entries()) {
    const isSet = new Uint8Array(count);
    source.eachColumn(
      field,
      ({ values, codes }, { start, end }) => {
        const known: (number[] | undefined)[] = [];
        for (let record = start; record < end; record++) {
          const entry = entries[record];
          if (entry === NO_VALUE) continue;
          if (!isSet[entry]) {
            first[entry] = NO_VALUE;
            isSet[entry] = 1;
            others.delete(entry);
          }
          const cell = codes[record - start];
          known[cell] ??= codesIn(values[cell]);
          for (const code of known[cell] as number[]) {
            if (first[entry] === NO_VALUE) first[entry] = code;
            else if (code !== first[entry])
              others.set(entry, (others.get(entry) ?? new Set([first[entry]])).add(code));
          }
        }
      },
      sheets[at],
    );
  }

  const inUse = new Set(first);
  for (const own of others.values()) for (const code of own) inUse.add(code);
  inUse.delete(NO_VALUE);
  const order = [...inUse].sort((a, b) => compareNames(texts[a], texts[b]));
  const placeOf = new Map(order.map((code, place) => [code, place]));
  const codes = first.map((code) => placeOf.get(code) ?? NO_VALUE);
  const several: number[][] = [];
  const severalByKey = new Map<string, number>();
  for (const [entry, own] of [...others].sort(([a], [b]) => a - b)) {
    const places = [...own].map((code) => placeOf.get(code) as number).sort((a, b) => a - b);
    if (!severalByKey.has(places.join())) severalByKey.set(places.join(), several.push(places) - 1);
    codes[entry] = order.length + (severalByKey.get(places.join()) as number);
  }
  return { header, values: order.map((code) => texts[code]), codes, several };
}
