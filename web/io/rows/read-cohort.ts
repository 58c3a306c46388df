import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { countOf } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { inferCoverage } from "../../cohort/coverage.ts";
import { lastYearOf } from "../../cohort/students.ts";
import { testsOnOffer } from "../../standards/known-tests.ts";
import { checkStudentId } from "../cells/cells.ts";
import type { ReadAccount } from "../columns/account.ts";
import { checkMappings } from "../columns/check-mappings.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { mapFilterColumns } from "../columns/filter-columns.ts";
import { openSkippedTables, openTables, skippedFiles } from "../columns/open-tables.ts";
import { checkRowCount, checkSchoolCount } from "../formats/limits.ts";
import { assembleCohort } from "./assemble-cohort.ts";
import { checkAssumedTest, chooseTest } from "./choose-test.ts";
import { settleConflicts } from "./conflicts/settle.ts";
import { dropPrivateColumns } from "./drop-private-columns.ts";
import { selectHistories } from "./histories.ts";
import { Ledger } from "./ledger.ts";
import { setAsideBeforeAlternate } from "./newcomers.ts";
import { readOtherRows } from "./other-results.ts";
import { readGrades } from "./read-grades.ts";
import { readSheets } from "./read-sheets.ts";
import { readStudents } from "./read-students.ts";
import { readYears } from "./read-years.ts";
import { readingNotes } from "./reading-notes.ts";
import type { Sittings } from "./record-columns.ts";
import { readRecords } from "./records.ts";
import { readRosters } from "./rosters/read-rosters.ts";
import { readThisYear } from "./rosters/this-year.ts";
import { setAsideOutranked, setAsideRows } from "./set-aside.ts";
import { Source } from "./source.ts";
import { settleState } from "./state.ts";

export { type ColumnInspection, inspectColumns } from "../columns/inspect-columns.ts";
export type { InputFile, ReadOptions };

// The share of the time that a large file has taken by the end of each step.
const DONE = { sheets: 0.65, sittings: 0.75, records: 0.85, histories: 0.93 };

/**
 * Text files to tables, to mapped columns, to records, to a cohort. Workbooks and zip files go through
 * `unpackFiles` first. Bad input throws an `InputError`. `progress` is told the share of the work that is done.
 */
export function readCohort(
  files: InputFile[],
  options: ReadOptions = {},
  progress: (share: number) => void = () => {},
): { cohort: Cohort; account: ReadAccount } {
  const problems = new ProblemList();
  const ledger = new Ledger(options);

  progress(0);
  // Files and rows with problems are passed over, so that those of all the others are told at once.
  const tables = checkMappings(openTables(files, options, problems), options, problems);
  const skipped = openSkippedTables(files, options);
  checkRowCount(
    [tables.results, tables.rosters, tables.unrelated, skipped]
      .flat()
      .reduce((sum, [{ table }]) => sum + table.mostRows, 0),
  );
  for (const parts of skipped) ledger.skipTable(parts);

  for (const parts of tables.results) mapFilterColumns(parts, false, options.filterColumns);
  const sheets = readSheets(tables.results, problems, ledger, (share) => progress(share * DONE.sheets));
  dropPrivateColumns(sheets, ledger, options.filterColumns);
  progress(DONE.sheets);
  const source = new Source(sheets, problems, ledger);
  const sittings = readSittings(source, options);
  progress(DONE.sittings);
  const ids = sittings.student.labels;
  const [chosen] = problems.tryEach([source], () => chooseTest(source, sittings, options));
  const account = (studentsUsed: number) =>
    ledger.account(tables, {
      studentsRead: ids.length,
      studentsUsed,
      tests: chosen?.found ?? [],
      skipped: skippedFiles(files, tables, options),
    });
  if (!chosen) {
    problems.throwIfAny();
    throw nothingToUse(account(0));
  }

  let others = readOtherRows(source, sittings.student, options);
  if (setAsideBeforeAlternate(source, sittings, others))
    others = readOtherRows(source, sittings.student, options);
  const roster = readRosters(tables, source, sittings, options);
  const records = readRecords(source, sittings, chosen, roster, options.covariates ?? []);
  settleConflicts(records, source, options.answers ?? []);
  problems.throwIfAny();
  progress(DONE.records);

  for (const note of readingNotes(records, source)) ledger.note(note);
  const histories = selectHistories(records, source);
  progress(DONE.histories);
  const wholeFrom = firstSpringWithin(source, 0);
  // A file's history of the spring before still shows how everyone in the file grew.
  const survivorsBefore = firstSpringWithin(source, 1);
  const tests = assembleCohort(records, histories, source);
  checkSchoolCount(tests.schools.length);
  if (tests.studentIds.length === 0) throw nothingToUse(account(0));
  // Students whose newest test is of a kind that was left out must not pass for current on an older one.
  const stated = chosen.laterSpring
    ? {
        ...options.coverage,
        lastYear: options.coverage?.lastYear ?? chosen.laterSpring,
        awaitingSchools: options.coverage?.awaitingSchools ?? [],
      }
    : options.coverage;
  const state = settleState(source, tests, options);
  const isTyped = sheets.every(({ table }) => table.isTyped);
  const covered = {
    ...tests,
    state,
    survivorsBefore,
    coverage: {
      ...inferCoverage(tests, stated),
      ...(wholeFrom && { wholeFrom }),
      ...(isTyped && { isTyped }),
    },
  };
  const cohort = {
    ...covered,
    ...readThisYear(covered, { source, used: histories.used, ids, others }, roster),
  };
  if (chosen.isAssumed) checkAssumedTest(cohort, options);
  const lastYear = lastYearOf(cohort) ?? Infinity;
  cohort.year?.forEach((year, row) => {
    if (year > lastYear) source.enter("afterCoverage", histories.used[row]);
  });
  const read = { cohort, account: account(cohort.studentIds.length) };
  progress(1);
  return read;
}

function readSittings(source: Source, options: ReadOptions): Sittings {
  // Before any row is set aside, so that every student counts as read.
  const student = readStudents(source);
  setAsideRows(source, testsOnOffer(options.definition));
  source.eachFound(
    "student",
    () => checkStudentId,
    (complaint, record) => source.complain(record, "student", complaint),
  );
  const grade = readGrades(source);
  source.years = readYears(source, { student, grade }, options);
  const sittings = { student, grade, year: source.years };
  setAsideOutranked(source, sittings);
  return sittings;
}

/** The first spring of the files and of so many years of their history. Undefined if no history goes further back. */
function firstSpringWithin(source: Source, most: number): number | undefined {
  const { years, sheets } = source;
  if (!years || !sheets.some(({ yearsBack, rows }) => yearsBack > most && rows.length > 0)) return undefined;
  let first = Infinity;
  source.eachKept(
    (record) => {
      first = Math.min(first, years[record]);
    },
    sheets.filter(({ yearsBack }) => yearsBack <= most),
  );
  return first;
}

function nothingToUse({ files, reasons }: ReadAccount): InputError {
  const why = reasons.map(({ reason, rows }) => `${reason} (${countOf(rows, "row")}).`).join(" ");
  return new InputError({
    file: files.length === 1 ? files[0].name : undefined,
    message: why ? `Every row was left out. ${why}` : "There are no rows below the header.",
    fix: "Add a file with a row for each student's annual test in each year.",
  });
}
