// What the rows of a second test are: a transfer's past scores on the test in use, another English test, or neither.

import { quote } from "../../base/wording.ts";
import { BUILT_IN_TESTS, testMentionedIn, undefinedTest } from "../../standards/known-tests.ts";
import { judgedMeasuresOf } from "../../standards/standard.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { baseName } from "./read-years.ts";
import type { Sittings } from "./record-columns.ts";
import type { Sheet } from "./sheet.ts";
import type { PlacedSheet, Source } from "./source.ts";

/** Tests of English that have no definition. */
const UNDEFINED_TESTS = /nyseslat|kelpa|las ?links|celdt|(?<![a-z])(cella|elda|ipt)(?![a-z])/i;
/** A test of reading or math says nothing of years as an English learner. */
const OF_ENGLISH = /\belp\b|elpa|english (language )?proficiency/i;

/** Such a test, as a row of a plain file names it, or else as the file's name does. */
export function undefinedTestIn(cell: string, { layout, table }: Sheet): string | null {
  return layout ? null : (UNDEFINED_TESTS.exec(cell.trim() || baseName(table.file))?.[0] ?? null);
}

function namesNoTest(source: Source, record: number): boolean {
  const sheet = source.sheetOf(record);
  return !sheet.layout && source.textIfAny(record, "test").trim() === "" && !undefinedTestIn("", sheet);
}

/** A built-in test that the user chose is for rows that name none, and not for an earlier test's. */
export function separateUndefinedTests(
  source: Source,
  tests: Uint8Array,
  definitions: TestDefinition[],
): void {
  const isBuiltIn = definitions.map(({ id }) => BUILT_IN_TESTS.some((test) => test.id === id));
  const places = new Map<string, number>();
  for (const sheet of source.keptSheets.filter(({ columns }) => columns.has("score"))) {
    const column = sheet.columns.get("test");
    const names = (column?.values ?? [""]).map((cell) =>
      testMentionedIn(cell.trim() || baseName(sheet.table.file), BUILT_IN_TESTS)
        ? null
        : undefinedTestIn(cell, sheet)?.toUpperCase(),
    );
    if (!names.some(Boolean)) continue;
    source.eachKept(
      (record) => {
        const name = names[column?.codes[record - sheet.start] ?? 0];
        if (!name || !isBuiltIn[tests[record]]) return;
        if (!places.has(name)) places.set(name, definitions.push(undefinedTest(name, "overall")) - 1);
        tests[record] = places.get(name) as number;
      },
      [sheet],
    );
  }
}

/**
 * Gives the largest known test the rows of a small or typed file that names no test, if they fit it and add to it.
 * `tests` point into `definitions`.
 */
export function adoptTransfers(
  source: Source,
  { student, year }: Sittings,
  tests: Uint8Array,
  definitions: TestDefinition[],
): void {
  const rows = definitions.map(() => 0);
  source.eachKept((record) => rows[tests[record]]++);
  if (!year || rows.filter(Boolean).length < 2) return;
  const known = rows.map((count, at) => (definitions[at].id ? count : 0));
  const host = known.indexOf(Math.max(1, ...known));
  if (host < 0) return;
  const { name } = definitions[host];
  const roles = definitions.map((test) => judgedMeasuresOf(test)[0]);
  const sittingOf = (record: number): number => student.codes[record] * 10_000 + year[record];

  const strays = new Map<PlacedSheet, number[]>();
  source.eachKept((record, sheet) => {
    if (tests[record] === host || roles[tests[record]] !== roles[host] || !namesNoTest(source, record))
      return;
    if (!strays.get(sheet)?.push(record)) strays.set(sheet, [record]);
  });
  if (strays.size === 0) return;
  const [taken, students] = [new Set<number>(), new Set<number>()];
  source.eachKept((record) => {
    if (tests[record] !== host) return;
    taken.add(sittingOf(record));
    students.add(student.codes[record]);
  });
  for (const [{ table }, records] of strays) {
    const isSmall = 2 * new Set(records.map((record) => student.codes[record])).size <= students.size;
    const fitting = records.filter(
      (record) => !taken.has(sittingOf(record)) && fits(source, record, definitions[host]),
    );
    if (!table.isTyped && !(isSmall && 2 * fitting.length > records.length)) continue;
    for (const record of records) tests[record] = host;
    source.ledger.note(
      `${quote(table.file)} names no test, and was read as ${name}. If it is another, name that in a column "test".`,
    );
  }
}

function fits(source: Source, record: number, test: TestDefinition): boolean {
  const { range = [-Infinity, Infinity], levels } = test;
  const score = Number.parseFloat(source.text(record, judgedMeasuresOf(test)[0]));
  const level = source.textIfAny(record, "level").toLowerCase();
  const isLevel = /^(\d|$)/.test(level) || levels?.names?.some((name) => level.includes(name.toLowerCase()));
  return !(score < range[0] || score > range[1]) && isLevel === true;
}

/** Whether a row of a test that is not in use is an annual test of English. `isEarlier`: it ended before that one began. */
export function isOfEnglish(
  source: Source,
  record: number,
  test: TestDefinition,
  isEarlier: boolean,
): boolean {
  const cell = source.textIfAny(record, "test");
  const isNamed =
    test.id !== "" || undefinedTestIn(cell, source.sheetOf(record)) !== null || OF_ENGLISH.test(cell);
  return isNamed || (isEarlier && namesNoTest(source, record));
}
