// The planning figures as tables that may be shared: no names, no small groups and no exact counts.

import { distinctSorted } from "../../base/arrays.ts";
import { filterIndices } from "../../base/typed-arrays.ts";
import { lastRowOf } from "../../cohort/students.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { blurCount, blurShare, HIDDEN } from "./blur.ts";
import { caseloadLevelsSummary, caseloadSummary } from "./caseload-summary.ts";
import { exitsSummary } from "./exits-summary.ts";
import { growthSummary, programGrowthSummary } from "./growth-summary.ts";
import {
  ALL,
  cellOf,
  ENTRY_BANDS,
  EVERY_GRADE,
  emptyGrid,
  levelLabel,
  mergeGrades,
  mergeSpans,
  planGroups,
  type Span,
  slotOf,
  spanLabel,
  sumOver,
} from "./merge-groups.ts";
import { entrantsOf, medianOf, proficiencyOf, studentsWithNewestResult } from "./planning.ts";
import { mayShow, type Release, wholeAndKept } from "./release.ts";
import { HOW_PROTECTED, sharedAwaiting } from "./shared-prose.ts";

const TABLES = {
  exits: exitsSummary,
  proficient: proficientSummary,
  medians: mediansSummary,
  caseload: caseloadSummary,
  "caseload-levels": caseloadLevelsSummary,
  growth: growthSummary,
  "growth-programs": programGrowthSummary,
};

export type Summary = keyof typeof TABLES;
export const SUMMARIES = Object.keys(TABLES) as Summary[];

/** What a reader must know of a summary. */
export function sharedNotes(release: Release, kinds: Summary[]): string[] {
  const growth = kinds.some((kind) => kind.startsWith("growth")) ? release.growth() : null;
  const about = growth && "about" in growth ? growth.about : null;
  const notes = [
    sharedAwaiting(release),
    HOW_PROTECTED,
    about && `${about.name}: ${about.definition}`,
    about?.caveat,
  ];
  return notes.flatMap((note) => note || []);
}

export function summaryTable(release: Release, kind: Summary): NamedTable {
  return markedIfSimulated(release, TABLES[kind](release));
}

export function markedIfSimulated(release: Release, { name, header, rows }: NamedTable): NamedTable {
  return {
    name,
    header: [...header, "simulated"],
    rows: Array.from(rows, (row) => [...row, Number(release.report.simulated)]),
  };
}

function proficientSummary(release: Release): NamedTable {
  const { observed, report, smallest } = release;
  const { cohort } = observed;
  const tested = studentsWithNewestResult(observed);
  const [whole, kept] = wholeAndKept(release, (keeps) => {
    const tally = { students: emptyGrid(cohort), proficient: emptyGrid(cohort) };
    for (const student of filterIndices(tested, keeps)) {
      const row = lastRowOf(cohort, student);
      const cell = cellOf(slotOf(cohort, cohort.school[row]), cohort.grade[row]);
      tally.students[cell]++;
      tally.proficient[cell] += proficiencyOf(observed, row);
    }
    return tally;
  });
  const groups =
    tested.length > 0 ? planGroups(cohort, { sizes: whole.students, taught: whole.students }, smallest) : [];
  const rows = groups.flatMap(({ school, grade, slots, grades }): Cell[][] => {
    const labels = [school, grade, report.lastYear];
    const size = sumOver(kept.students, slots, grades);
    if (!mayShow(release, size, sumOver(whole.students, slots, grades)))
      return grade === ALL ? [[...labels, HIDDEN, HIDDEN, HIDDEN]] : [];
    const { count, percent } = blurShare(sumOver(kept.proficient, slots, grades), size);
    return [[...labels, blurCount(size), count, percent]];
  });
  return {
    name: "Proficient",
    header: ["school", "grade", "year", "students", "proficient", "percent"],
    rows,
  };
}

function mediansSummary(release: Release): NamedTable {
  const { engine, observed, smallest, kept } = release;
  const { students, entryGradeOf, firstLevelOf } = entrantsOf(observed);
  const within = (members: Int32Array, read: (student: number) => number, [first, last]: Span) =>
    filterIndices(members, (student) => read(student) >= first && read(student) <= last);
  const rowOf = (members: Int32Array, grade: string, level: Cell): Cell[][] => {
    const shown = kept ? filterIndices(members, (student) => kept[student] === 1) : members;
    if (!mayShow(release, shown.length, members.length))
      return grade === ALL && level === ALL ? [[grade, level, HIDDEN, HIDDEN]] : [];
    const { medianYears, followedYears } = medianOf(engine, observed, shown);
    return [[grade, level, blurCount(shown.length), medianYears ?? `over ${followedYears}`]];
  };
  const rowsByLevel = (members: Int32Array, grade: string): Cell[][] => {
    if (!firstLevelOf) return rowOf(members, grade, ALL);
    const levels = distinctSorted(members.map(firstLevelOf)).map((level): Span => [level, level]);
    const spans = mergeSpans(levels, (span) => within(members, firstLevelOf, span).length >= smallest);
    const rows = spans.flatMap((span) =>
      rowOf(within(members, firstLevelOf, span), grade, levelLabel(span, "Unknown")),
    );
    return [...(spans.length > 1 ? rows : []), ...rowOf(members, grade, ALL)];
  };
  const entered = (grades: Span): Int32Array => within(students, entryGradeOf, grades);
  const grades = mergeGrades(
    (grade) => entered([grade, grade]).length > 0,
    (span) => entered(span).length >= smallest,
    ENTRY_BANDS,
  );
  return {
    name: "Time to exit",
    header: ["entry_grade", "first_level", "students", "median_years"],
    rows: [
      ...grades.flatMap((span) => rowsByLevel(entered(span), spanLabel(span))),
      ...(students.length > 0 ? rowsByLevel(entered(EVERY_GRADE), ALL) : []),
    ],
  };
}
