// Made-up rows under the header rows of real exports.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import type { InputFile } from "../../../web/base/input-file.ts";

export type Cells = Record<string, string | number>;

export function headersOf(layout: string): string[] {
  return readFileSync(new URL(`columns/headers/${layout}.csv`, import.meta.url), "utf8")
    .trim()
    .split(/[,^]/);
}

/** The header and the rows. Cells that a row does not name are empty. */
export function gridOf(layout: string, rows: Cells[]): string[][] {
  const headers = headersOf(layout);
  const strange = rows.flatMap(Object.keys).find((header) => !headers.includes(header));
  if (strange) throw new Error(`${layout} has no column ${strange}.`);
  return [headers, ...rows.map((row) => headers.map((header) => String(row[header] ?? "")))];
}

export function csvOf(grid: string[][], name: string, delimiter = ","): InputFile {
  return { name, bytes: new TextEncoder().encode(Papa.unparse(grid, { delimiter })) };
}

export function exportOf(layout: string, rows: Cells[], name = "export.csv"): InputFile {
  const delimiter = { elpa21_state_file: "|", elpac_student_data_file: "^" }[layout];
  return csvOf(gridOf(layout, rows), name, delimiter);
}

export const DOMAIN_NAMES = ["Listening", "Speaking", "Reading", "Writing"];

/** The cells of all four domains, in the order of `DOMAIN_NAMES`. */
export function eachDomain(cells: (domain: string, index: number) => Cells): Cells {
  return Object.assign({}, ...DOMAIN_NAMES.map(cells));
}

/** A row of the Louisiana portal's grade 1 export, with level 4 in every domain. */
export function portalRow(student: string, changes: Cells = {}): Cells {
  return {
    "Student ID": student,
    "Enrolled Grade": "01",
    "Enrolled School": "School 1",
    "Date Taken": "3/14/2024",
    "Grade 1 ELPT Summative Performance": "Proficient",
    ...eachDomain((domain, index) => ({
      [`${domain} Scale Score`]: [560, 600, 590, 620][index],
      [`${domain} Scale Score Standard Error`]: 20,
      [`${domain} Performance`]: "Level 4",
    })),
    ...changes,
  };
}

export function portalExport(rows: Cells[], name?: string): InputFile {
  return exportOf("elpa21_portal_louisiana", rows, name);
}

export function widaRow(student: string, spring: number, grade: number, score: number, level = ""): Cells {
  return {
    "State Student ID": student,
    Grade: String(grade).padStart(2, "0"),
    "Test Completion Date": `02/20/${spring}`,
    "Scale Score - Overall": score,
    "Proficiency Level - Overall": level,
  };
}
