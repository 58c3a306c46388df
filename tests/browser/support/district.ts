// The ELPA21 example as a district would have it, with names, and one teacher's part of it.
import { readFileSync } from "node:fs";
import Papa from "papaparse";

type Row = Record<string, string>;

export const rowsIn = (text: string): Row[] =>
  Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;
export const textOf = (rows: Row[]): string => Papa.unparse(rows);

const example = rowsIn(readFileSync(new URL("../../../public/example-elpa21.csv", import.meta.url), "utf8"));

// Unmarked, so that the page treats them as it would real students.
export const DISTRICT = example.map(
  ({ simulated: _, ...row }): Row => ({ ...row, student: `ID-${row.student}`, name: `Pupil ${row.student}` }),
);

const lastYear = Math.max(...DISTRICT.map(({ year }) => Number(year)));

export const THIS_YEAR = DISTRICT.filter(
  ({ year, grade, exited }) => Number(year) === lastYear && grade === "2" && exited !== "1",
).slice(0, 20);

export const HISTORIES = DISTRICT.filter((row) => THIS_YEAR.some(({ student }) => student === row.student));

/** The chances and ranges of the class's students, from a downloaded roster. */
export function chancesOfClass(roster: string): number[] {
  return rowsIn(roster)
    .filter((row) => THIS_YEAR.some(({ student }) => student === row.student))
    .sort((a, b) => a.student.localeCompare(b.student))
    .flatMap((row) =>
      Object.entries(row).filter(([name, cell]) => /^(exit_by|low|high)_/.test(name) && cell !== ""),
    )
    .map(([, cell]) => Number(cell));
}

export function pagesIn(pdf: Buffer): number {
  return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g)?.length ?? 0;
}
