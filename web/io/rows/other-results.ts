// Reads the rows that were set aside as a screener's, an alternate test's or another annual test's. No forecast rests
// on them, so a cell that cannot be read is only left empty.

import { DOMAINS, ScoreState, STATUSES } from "../../cohort/cohort.ts";
import type { OtherResult } from "../../cohort/other-results.ts";
import { testsOnOffer } from "../../standards/known-tests.ts";
import { isMissing, parseGrade, parseYear } from "../cells/cells.ts";
import { dateColumn, type Month, monthOrSpring, springOf } from "../cells/dates.ts";
import { parseLevel, parseStatus, stateOf } from "../cells/score-codes.ts";
import { findYear, yearInName } from "../cells/year-in-text.ts";
import type { ReadOptions } from "../columns/columns.ts";
import type { Field } from "../columns/mapping.ts";
import { type Labels, NO_LABEL } from "./labels.ts";
import type { PlacedSheet, Source } from "./source.ts";
import { undefinedTestIn } from "./unnamed-tests.ts";

/** A result, and the row that it came from. */
export interface OtherRow {
  record: number;
  result: OtherResult;
  /** The first spring as an English learner, where the row has a date of entry. */
  entryYear: number | null;
}

/** By index into the ids, each oldest first. */
export type OtherRows = Map<number, OtherRow[]>;

/** Children are screened for kindergarten from this month of the spring before. */
const FIRST_MONTH_OF_REGISTRATION = 4;
const LAST_MONTH_OF_YEAR = 6;

export function readOtherRows(source: Source, student: Labels, options: ReadOptions): OtherRows {
  const readers = new Map<PlacedSheet, (record: number, kind: OtherResult["kind"]) => OtherRow>();
  const rows: OtherRows = new Map();
  for (const [record, kind] of source.others) {
    const [sheet, code] = [source.sheetOf(record), student.codes[record]];
    if (code === NO_LABEL) continue;
    const read = readers.get(sheet) ?? readerOf(sheet, options);
    readers.set(sheet, read);
    if (!rows.has(code)) rows.set(code, []);
    rows.get(code)?.push(read(record, kind));
  }
  for (const [code, own] of rows) rows.set(code, oneOfEach(own));
  return rows;
}

/** Of one test in one year, the fullest result is kept, and then the highest. */
function oneOfEach(rows: OtherRow[]): OtherRow[] {
  const cellsOf = ({ result: { level, score, domainLevels, grade } }: OtherRow) => [
    level,
    score,
    ...domainLevels,
    grade,
  ];
  const filled = (row: OtherRow): number => cellsOf(row).filter((cell) => cell !== null).length;
  const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);
  const bySitting = ({ result: a }: OtherRow, { result: b }: OtherRow): number =>
    Number(a.spring) - Number(b.spring) || byText(b.kind, a.kind) || byText(a.test, b.test);
  return rows
    .sort((a, b) => bySitting(a, b) || filled(a) - filled(b) || byText(cellsOf(a).join(), cellsOf(b).join()))
    .filter((row, at) => at === rows.length - 1 || bySitting(row, rows[at + 1]) !== 0);
}

function readerOf(sheet: PlacedSheet, options: ReadOptions) {
  const { table, layout, written: columns, start, yearsBack, gradeLag } = sheet;
  const dates = dateColumn(columns.get("date")?.values ?? []);
  const entries = dateColumn(columns.get("entry")?.values ?? []);
  const usualSpring = middleSpring(
    columns.get("date")?.values.flatMap((text) => dates.read(text) ?? []) ?? [],
  );
  const family = testsOnOffer(options.definition).find(({ id }) => id === layout?.test);
  const numberIn = (value: unknown): number | null =>
    typeof value === "number" && value >= 0 ? value : null;

  return (record: number, kind: OtherResult["kind"]): OtherRow => {
    const text = (field: Field): string | null => {
      const column = columns.get(field);
      const cell = column?.values[column.codes[record - start]].trim() ?? "";
      return isMissing(cell) ? null : cell;
    };
    // A screener has the levels and statuses of its annual test. Other tests have their own, which stay as written.
    const annual = kind === "screener" ? family : undefined;
    const level = (field: Field): string | null => {
      const written = text(field)?.replace(/^(\d),(\d)$/, "$1.$2") ?? null;
      if (!annual || written === null || Number.isFinite(Number(written))) return written;
      if (field !== "level" && stateOf(written) === ScoreState.exempt) return "Exempt";
      return String(parseLevel(written, annual.levels) || written);
    };
    const status = (annual && STATUSES[parseStatus(text("status") ?? "") ?? -1]) || text("status");
    const tested = parseGrade(text("grade") ?? "");
    const date = dates.read(text("date") ?? "");
    const isRegistration =
      kind === "screener" &&
      typeof tested === "number" &&
      tested <= 0 &&
      Number(date?.month) >= FIRST_MONTH_OF_REGISTRATION &&
      Number(date?.month) <= LAST_MONTH_OF_YEAR;
    const spring =
      sheet.spring ??
      options.years?.[table.file] ??
      (isRegistration && date ? date.year + 1 : null) ??
      numberIn(parseYear(text("year") ?? "")) ??
      (date ? springOf(date) : usualSpring) ??
      findYear(text("test") ?? "")?.spring ??
      options.year ??
      yearInName(table.file);
    const grade = isRegistration ? 0 : numberIn(typeof tested === "number" ? tested - gradeLag : null);
    const score = text("score");
    const entered = monthOrSpring(entries, text("entry") ?? "");
    const result = {
      kind,
      test:
        layout?.holds ??
        (family
          ? nameBeside(family.name, kind)
          : (text("test") ?? undefinedTestIn("", sheet) ?? nameBeside("", kind))),
      spring: spring && spring - yearsBack,
      grade,
      score: score === null ? null : numberIn(Number(score.replace(",", "."))),
      level: level("level") ?? status,
      domainLevels: DOMAINS.map((domain) => level(`${domain}_level`)),
    };
    return { record, result, entryYear: entered && springOf(entered) };
  };
}

function nameBeside(test: string, kind: OtherResult["kind"]): string {
  if (kind === "annual") return test || "Earlier test";
  return kind === "alternate" ? `Alternate ${test || "test"}` : test ? `${test} screener` : "Screener";
}

/** An export leaves the date empty for a student who was not tested. */
function middleSpring(dates: Month[]): number | null {
  return dates.map(springOf).sort()[dates.length >> 1] ?? null;
}
