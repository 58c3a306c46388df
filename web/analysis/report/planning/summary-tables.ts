// The planning figures as tables that may be shared: no names, and no small groups.

import { distinctSorted } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import type { Range } from "../../../engine/values.ts";
import type { Cell, NamedTable } from "../../../io/formats/write-csv.ts";
import { expectedExitsIn } from "../../forecast/expected-exits.ts";
import type { Report } from "../results.ts";
import { type Counted, SMALLEST_GROUP, suppress } from "./suppress.ts";

export const SUMMARIES = ["exits", "proficient", "medians"] as const;
export type Summary = (typeof SUMMARIES)[number];

const SUPPRESSED = "*";
const ALL = "All";

type Planned = Pick<Report, "expectedExits" | "planning" | "lastYear" | "simulated">;

/** A cell of a two-way table, with the labels and figures of its row in the export. */
interface Entry extends Counted {
  row: string | number | null;
  column: number | null;
  /** As in `ExpectedSpring`. */
  continuing?: number;
  labels: Cell[];
  figures: Cell[];
}

const totalsLast = (a: Entry["row"], b: Entry["row"]) =>
  Number(a === null) - Number(b === null) || compareNames(String(a), String(b));
const inOrder = (a: Entry, b: Entry) => totalsLast(a.row, b.row) || totalsLast(a.column, b.column);
const gradeCell = (grade: number | null) => (grade === null ? ALL : gradeLabel(grade));
const rounded = (value: number) => Math.round(10 * value) / 10;
const rangeCells = ({ estimate, low, high }: Range) => [estimate, low, high].map(rounded);

function rowsOf(entries: Entry[], hidden: Set<Entry>): Cell[][] {
  return entries.toSorted(inOrder).map((entry) => {
    const figures = [entry.students, ...entry.figures];
    return [...entry.labels, ...(hidden.has(entry) ? figures.map(() => SUPPRESSED) : figures)];
  });
}

export function summaryTable(report: Planned, kind: Summary, smallest = SMALLEST_GROUP): NamedTable {
  const { name, header, rows } = { exits, proficient, medians }[kind](report, smallest);
  return {
    name,
    header: [...header, "simulated"],
    rows: Array.from(rows, (row) => [...row, Number(report.simulated)]),
  };
}

function exits({ expectedExits: table, lastYear }: Planned, smallest: number): NamedTable {
  const expectedExits = expectedExitsIn(table);
  const keyOf = ({ row, column }: Entry) => JSON.stringify([row, column]);
  const rows: Cell[][] = [];
  let hiddenBefore: Entry[] = [];
  const years = distinctSorted(
    expectedExits.flatMap(({ springs }) => springs.map(({ yearsAhead }) => yearsAhead)),
  );
  for (const ahead of years) {
    const entries = expectedExits.flatMap(({ school, grade, springs }): Entry[] => {
      const spring = springs.find(({ yearsAhead }) => yearsAhead === ahead);
      if (!spring) return [];
      const { students, continuing, exits, remaining } = spring;
      const labels = [school ?? ALL, gradeCell(grade), ahead, lastYear && lastYear + ahead];
      return [
        {
          row: school,
          column: grade,
          students,
          continuing,
          labels,
          figures: [exits, remaining].flatMap(rangeCells),
        },
      ];
    });
    // What is hidden stays hidden. So does a total that hidden students have dropped out of, or its fall would show them.
    const now = new Map(entries.map((entry) => [keyOf(entry), entry]));
    const carried = hiddenBefore.flatMap((entry) => {
      const hasShrunk = now.get(keyOf(entry))?.continuing !== entry.students;
      const totals = hasShrunk
        ? [
            { ...entry, row: null },
            { ...entry, column: null },
          ]
        : [];
      const kept = totals.filter(({ row, column }) => row !== null || column !== null || entry.row === null);
      return [entry, ...kept].flatMap((place) => now.get(keyOf(place)) ?? []);
    });
    const hidden = suppress(entries, smallest, carried);
    hiddenBefore = [...hidden];
    for (const row of rowsOf(entries, hidden)) rows.push(row);
  }
  const ranges = ["exits", "remaining"].flatMap((figure) => [figure, `${figure}_low`, `${figure}_high`]);
  return {
    name: "Expected exits",
    header: ["school", "latest_grade", "years_ahead", "year", "students", ...ranges],
    rows,
  };
}

function proficient({ planning, lastYear }: Planned, smallest: number): NamedTable {
  const entries = planning.proficient.map(
    ({ school, grade, students, proficient: count }): Entry => ({
      row: school,
      column: grade,
      students,
      count,
      labels: [school ?? ALL, gradeCell(grade), lastYear],
      figures: [count, rounded((100 * count) / students)],
    }),
  );
  return {
    name: "Proficient",
    header: ["school", "grade", "year", "students", "proficient", "percent"],
    rows: rowsOf(entries, suppress(entries, smallest)),
  };
}

function medians({ planning }: Planned, smallest: number): NamedTable {
  const entries = planning.medians.map(
    ({ entryGrade, firstLevel, students, medianYears, followedYears }): Entry => ({
      row: entryGrade,
      column: firstLevel,
      students,
      labels: [gradeCell(entryGrade), firstLevel === 0 ? "Unknown" : (firstLevel ?? ALL)],
      figures: [medianYears ?? `over ${followedYears}`],
    }),
  );
  return {
    name: "Time to exit",
    header: ["entry_grade", "first_level", "students", "median_years"],
    rows: rowsOf(entries, suppress(entries, smallest)),
  };
}
