// Some systems give each domain of a test a row of its own. Those rows become one record, as in a wide file.

import { compareTexts } from "../../base/sorting.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import { quote } from "../../base/wording.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { dateColumn, springOf } from "../cells/dates.ts";
import { companionsOf } from "../columns/columns.ts";
import { type Field, keepScoresInUse } from "../columns/mapping.ts";
import type { Ledger } from "./ledger.ts";
import type { Sheet } from "./sheet.ts";
import type { TextColumn } from "./text-column.ts";

const SCORES = ["score", ...DOMAINS] as const;
const OVERALL = 0;
const NONE = -1;
const SCORE_WORDS = /overall|composite|total|listening|speaking|reading|writing/gi;

/** The sheet as it is, unless a column says which domain each row's score is for. */
export function joinDomainRows(sheet: Sheet, ledger: Ledger): { joined: Sheet; rowsJoined: number } {
  const naming = takeDomainColumn(sheet);
  if (!naming) return { joined: sheet, rowsJoined: 0 };
  const { table, rows, columns } = sheet;
  const slots = naming.values.map(scoreNamedBy);
  const slotOf = (record: number) => slots[naming.codes[record]];
  for (const record of indicesWhere(rows.length, (record) => slotOf(record) === NONE)) {
    ledger.enter("otherScore", table, rows[record], textAt(columns.get("student"), record));
  }
  const records = indicesWhere(rows.length, (record) => slotOf(record) !== NONE);
  const members = groupByTest(sheet, records, slotOf);
  ledger.note(
    `In ${quote(table.file)}, each domain has a row of its own, named in ${quote(naming.header)}. The rows of one test count as one.`,
  );
  const joined = widen(sheet, members);
  return { joined, rowsJoined: records.length - joined.rows.length };
}

function textAt(column: TextColumn | undefined, record: number): string {
  return column?.values[column.codes[record]] ?? "";
}

/** An index into `SCORES`, or `NONE` for a composite such as literacy, and for anything else. */
function scoreNamedBy(text: string): number {
  const name = text.toLowerCase();
  const [domain, another] = DOMAINS.filter((each) => name.includes(each) || name === each[0]);
  if (domain) return another ? NONE : SCORES.indexOf(domain);
  return /overall|composite|total/.test(name) && !/literacy|oral|written|comprehension/.test(name)
    ? OVERALL
    : NONE;
}

/** The column that names all four domains, or an overall score and a domain. The other candidates count as unused. */
function takeDomainColumn({ layout, mapping, columns }: Sheet): TextColumn | null {
  if (layout || !mapping.has("score")) return null;
  let found: TextColumn | null = null;
  for (const [field, column] of columns) {
    if (field !== "test" && !field.startsWith("subject:")) continue;
    const named = new Set(column.values.map(scoreNamedBy).filter((slot) => slot !== NONE));
    if (!found && named.size >= (named.has(OVERALL) ? 2 : DOMAINS.length)) found = column;
    if (field === "test" || found === column) continue;
    mapping.delete(field);
    columns.delete(field);
  }
  return found;
}

/** For each of `SCORES`, the record that gives it in each test, or `NONE`. A score that comes twice starts another test. */
function groupByTest(
  { columns }: Sheet,
  records: Int32Array,
  slotOf: (record: number) => number,
): Int32Array[] {
  const by = (field: Field, keyOf = (text: string) => text) => {
    const { values, codes } = columns.get(field) ?? { values: [], codes: null };
    const keys = values.map(keyOf);
    return (a: number, b: number) =>
      codes && codes[a] !== codes[b] ? compareTexts(keys[codes[a]], keys[codes[b]]) : 0;
  };
  const inTurn = (comparers: ((a: number, b: number) => number)[]) => (a: number, b: number) =>
    comparers.reduce((order, compare) => order || compare(a, b), 0);
  const dates = dateColumn(columns.has("year") ? [] : (columns.get("date")?.values ?? []));
  // The domains may be taken on different days.
  const springIn = (text: string) => {
    const date = dates.read(text);
    return date ? String(springOf(date)) : "";
  };
  const byTest = inTurn([
    by("student"),
    by("year"),
    by("time"),
    by("grade"),
    by("date", springIn),
    by("test", (name) => name.replace(SCORE_WORDS, "").replace(/\W/g, "")),
  ]);
  records.sort(inTurn([byTest, by("date"), by("score")]));

  const members = SCORES.map(() => new Int32Array(records.length).fill(NONE));
  let tests = 0;
  let first = 0;
  records.forEach((record, index) => {
    if (index > 0 && byTest(records[index - 1], record) !== 0) first = tests;
    const ofSlot = members[slotOf(record)];
    let test = first;
    while (ofSlot[test] !== NONE) test++;
    ofSlot[test] = record;
    tests = Math.max(tests, test + 1);
  });
  return members.map((ofSlot) => ofSlot.slice(0, tests));
}

function widen(sheet: Sheet, members: Int32Array[]): Sheet {
  const { mapping, rows } = sheet;
  const gather = ({ header, values, codes }: TextColumn, records: Int32Array): TextColumn => ({
    header,
    values: records.includes(NONE) ? [...values, ""] : values,
    codes: records.map((record) => (record === NONE ? values.length : codes[record])),
    rows: records.map((record) => rows[record] ?? 0),
  });
  // The overall score's row speaks for the test.
  const leading = members[OVERALL].map(
    (_, test) => members.find((ofSlot) => ofSlot[test] !== NONE)?.[test] ?? NONE,
  );
  const columns = new Map([...sheet.columns].map(([field, column]) => [field, gather(column, leading)]));

  const fieldsOf = (role: (typeof SCORES)[number]) => [role, ...Object.values(companionsOf(role))] as Field[];
  const sources = fieldsOf("score").map((field) => ({
    at: mapping.get(field),
    column: sheet.columns.get(field),
  }));
  SCORES.forEach((role, slot) => {
    const isGiven = members[slot].some((record) => record !== NONE);
    fieldsOf(role).forEach((field, kind) => {
      const { at, column } = sources[kind];
      mapping.delete(field);
      if (!isGiven || !at || !column) return;
      mapping.set(field, at);
      columns.set(field, gather(column, members[slot]));
    });
  });
  keepScoresInUse(mapping, true);
  for (const field of columns.keys()) if (!mapping.has(field)) columns.delete(field);
  return { ...sheet, rows: pick(rows, leading), columns };
}
