// A second test's file, as the columns that may say who passed.

import { Dictionary } from "../../base/dictionary.ts";
import { secondTestIn } from "../../standards/known-tests.ts";
import { isMissing } from "../cells/cells.ts";
import { SUBJECT_HEADER } from "../columns/columns.ts";
import { INTERIM } from "../columns/layouts/marks.ts";
import type { Part } from "../columns/parts.ts";
import { namesSecret } from "../columns/private-columns.ts";
import { namesStudentId } from "../columns/roster-columns.ts";
import { cleanCell, headerKey, headerWords, type RowProblems } from "../formats/table.ts";
import { ColumnBuilder, type TextColumn } from "../rows/text-column.ts";

/** Such a file often holds math and science too, and a Spanish version, which does not show English. */
const READING = /\b(ela|rla|reading|english|literacy|language arts)\b/i;
const IN_SPANISH = /\bspanish\b/i;
const NAMES_THE_TEST = /^(test|assessment)(name|title|type|subtype|version|language)?$/;
const IS_A_RESULT =
  /level|score|result|status|pass|approach|meet|\bmet\b|master|proficien|perform|achieve|percentile|\bn?pr\b|standard|reading|\b(ela|rla)\b/;
const IS_NO_RESULT = /\b(grade|name|error|code|date|acquisition)\b/;
const MOST_COLUMNS = 60;

export interface SecondTestRows {
  /** The row number of each. */
  rows: Int32Array;
  /** Any of them may be the id that the English test's files use. */
  ids: TextColumn[];
  when: TextColumn | null;
  results: TextColumn[];
  /** Of another subject, in Spanish, or of an interim test. */
  passedOver: number;
}

/** The columns that `marks` name are results, whatever they are called. */
export function readSecondTestRows(
  { table, mapping }: Part,
  marks: { column?: string }[],
  problems: RowProblems,
): SecondTestRows {
  const { headers } = table;
  const where = (test: (header: string, at: number) => boolean): number[] =>
    headers.flatMap((header, at) => (!namesSecret(header) && test(header, at) ? at : []));
  const isWanted = (header: string): boolean =>
    marks.some(({ column }) => column && headerKey(column) === headerKey(header));
  const ids = where((header, at) => mapping.get("student")?.includes(at) || namesStudentId(header));
  const when = [
    mapping.get("year"),
    mapping.get("date"),
    where((header) => /^administration(date)?$/.test(headerKey(header))),
  ]
    .flatMap((columns) => columns?.slice(0, 1) ?? [])
    .slice(0, 1);
  const kinds = where(
    (header) => NAMES_THE_TEST.test(headerKey(header)) || SUBJECT_HEADER.test(headerKey(header)),
  );
  const guessed = where((header, at) => {
    const words = headerWords(header);
    return (
      !ids.includes(at) &&
      (IS_A_RESULT.test(words) || secondTestIn(header) !== null) &&
      !IS_NO_RESULT.test(words)
    );
  });
  const results = [...new Set([...where(isWanted), ...guessed])].slice(0, MOST_COLUMNS);

  const namesReading = new Set<number>();
  const look = (cells: string[]): void => {
    for (const at of kinds) if (READING.test(cells[at] ?? "")) namesReading.add(at);
  };
  if (kinds.length > 0) table.eachRow(look, { add() {} });
  const isOther = (cells: string[]): boolean =>
    kinds.some((at) => {
      const text = cells[at] ?? "";
      return (
        IN_SPANISH.test(text) ||
        INTERIM.test(text) ||
        (namesReading.has(at) && !isMissing(text) && !READING.test(text))
      );
    });

  const builders = new Map(
    [...ids, ...when, ...results].map((at) => [at, new ColumnBuilder(new Dictionary(), table.mostRows)]),
  );
  const rows = new Int32Array(table.mostRows);
  let [count, passedOver] = [0, 0];
  table.eachRow((cells, row) => {
    if (isOther(cells)) {
      passedOver++;
      return;
    }
    for (const [at, builder] of builders) builder.add(cleanCell(cells[at] ?? ""));
    rows[count++] = row;
  }, problems);
  const columns = new Map([...builders].map(([at, builder]) => [at, builder.finish(headers[at])]));
  const pick = (places: number[]): TextColumn[] => places.flatMap((at) => columns.get(at) ?? []);
  return {
    rows: rows.subarray(0, count),
    ids: pick(ids),
    when: pick(when)[0] ?? null,
    results: pick(results),
    passedOver,
  };
}
