import { type ReadOptions, ROLES, type Role } from "./columns.ts";
import type { InputFile } from "./input-file.ts";
import { headersByRole } from "./mapping.ts";
import { openTables } from "./open-tables.ts";
import type { Problem } from "./problem.ts";
import { ProblemList } from "./problem-list.ts";
import { cleanCell } from "./table.ts";

const ROWS_SAMPLED = 200;
const SAMPLES = 4;

export interface ColumnInspection {
  /** Every header of every readable file, once, with its first few distinct values. */
  headers: { header: string; samples: string[] }[];
  /** The header in use for each role: the user's choice, else the guess for the first file that has one. */
  roles: Record<Role, string | null>;
  /** Unreadable files and missing columns. The cells are not checked. */
  problems: Problem[];
}

/** What the user needs to correct a mapping. It throws only for input past the limits. */
export function inspectColumns(files: InputFile[], options: ReadOptions = {}): ColumnInspection {
  const problems = new ProblemList();
  const tables = openTables(files, options, problems);
  const samples = new Map<string, Set<string>>();
  for (const { table } of tables) {
    const seen = table.headers.map((header) => {
      const values = samples.get(header) ?? new Set<string>();
      samples.set(header, values);
      return values;
    });
    const sample = (cells: string[]) => {
      seen.forEach((values, index) => {
        const value = cleanCell(cells[index] ?? "");
        if (value !== "" && values.size < SAMPLES) values.add(value);
      });
    };
    table.eachRow(sample, new ProblemList(), ROWS_SAMPLED);
  }
  samples.delete("");

  const chosen = tables.map(headersByRole);
  const roles = ROLES.map((role) => [role, chosen.find((headers) => headers[role] !== null)?.[role] ?? null]);
  return {
    headers: [...samples].map(([header, values]) => ({ header, samples: [...values] })),
    roles: Object.fromEntries(roles),
    problems: problems.problems,
  };
}
