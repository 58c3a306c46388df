import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { yearInName } from "../cells/year-in-text.ts";
import { cleanCell } from "../formats/table.ts";
import { checkMappings } from "./check-mappings.ts";
import { type ReadOptions, ROLES, type Role } from "./columns.ts";
import { headerSetOf, splitHeader } from "./header-sets.ts";
import { openTables } from "./open-tables.ts";
import { headersByRole, type OpenTables, type Parts, resultColumnsOf } from "./parts.ts";
import { isSecretCell, namesSecret } from "./private-columns.ts";

const ROWS_SAMPLED = 200;
const SAMPLES = 4;

export interface InspectedFile {
  name: string;
  kind: keyof OpenTables;
  layout: string | null;
  /** Its key in the read option `columnsByHeaderSet`. Files that share it share their column choices. */
  headerSet: string;
  /** Those that can be chosen for it. */
  headers: string[];
  /** The header in use for each role. */
  roles: Record<Role, string | null>;
  hasScores: boolean;
  /** A roster that lists everyone who is enrolled now. */
  isEnrollment: boolean;
  /** Whether a column or the headers give the year. If not, the file's name or the user has to. */
  hasYears: boolean;
  yearInName: number | null;
}

export interface ColumnInspection {
  files: InspectedFile[];
  /** Every header of every readable file, once, with its first few distinct values. */
  headers: { header: string; samples: string[] }[];
  /** The same for the files of each `headerSet`. */
  headersBySet: Record<string, ColumnInspection["headers"]>;
  /** The header in use for each role: the user's choice, else the guess for the first file that has one. */
  roles: Record<Role, string | null>;
  /** Unreadable files and missing columns. The cells are not checked. */
  problems: Problem[];
}

/** What the user needs to correct a mapping. It reads the start of each file, and throws only for files past the limits on size. */
export function inspectColumns(files: InputFile[], options: ReadOptions = {}): ColumnInspection {
  const problems = new ProblemList();
  const tables = openTables(files, options, problems);
  checkMappings(tables, options, problems);
  const kinds = ["results", "rosters", "unrelated"] as const;
  // Guessed files come first, because a guess is what the user has to look at.
  const results = tables.results.toSorted(
    ([a], [b]) => Number(a.layout !== null) - Number(b.layout !== null),
  );
  const chosen = [...results, ...tables.rosters].map(([part]) => headersByRole(part));
  const isMissingIn = (headers: Record<Role, string | null>, role: Role) =>
    (role === "student" || role === "grade") && headers[role] === null;
  const roleOf = (role: Role) => {
    const ofResults = chosen.slice(0, results.length);
    if (ofResults.some((headers) => isMissingIn(headers, role))) return null;
    const from = role === "entry" || role === "exit_date" ? chosen : ofResults;
    return from.find((headers) => headers[role] !== null)?.[role] ?? null;
  };
  const all = [...results, ...tables.rosters, ...tables.unrelated];
  const sets = all.map(([{ table }]) => headerSetOf(table.headers));
  return {
    files: kinds.flatMap((kind) =>
      tables[kind].map(([part]) => {
        const { table, layout, headers, mapping, spring } = part;
        return {
          name: table.file,
          kind,
          layout: (layout ?? part.system)?.name ?? null,
          headerSet: headerSetOf(table.headers),
          headers: headers.filter(Boolean),
          roles: headersByRole(part),
          hasScores: resultColumnsOf(part).length > 0,
          isEnrollment: part.isEnrollment === true,
          hasYears: spring !== null || mapping.has("year") || mapping.has("date"),
          yearInName: yearInName(table.file),
        };
      }),
    ),
    headers: sampleHeaders(all),
    headersBySet: Object.fromEntries(
      [...new Set(sets)].map((set) => [set, sampleHeaders(all.filter((_, at) => sets[at] === set))]),
    ),
    roles: Object.fromEntries(ROLES.map((role) => [role, roleOf(role)])) as ColumnInspection["roles"],
    problems: problems.problems,
  };
}

/** Columns that differ only in their year are offered once, without it. */
function sampleHeaders(tables: Parts[]): ColumnInspection["headers"] {
  const samples = new Map<string, Set<string>>();
  for (const [{ table, spring }] of tables) {
    const stems = table.headers.map((header) => splitHeader(header)?.stem);
    const seen = table.headers.map((header, index) => {
      const stem = stems[index];
      const isYearly = spring !== null || stems.indexOf(stem) !== stems.lastIndexOf(stem);
      const name = stem && isYearly ? stem : header;
      const values = samples.get(name) ?? new Set<string>();
      samples.set(name, values);
      return values;
    });
    const isSecret = table.headers.map(namesSecret);
    const sample = (cells: string[]) => {
      seen.forEach((values, index) => {
        const value = values.size < SAMPLES ? cleanCell(cells[index] ?? "") : "";
        if (value !== "" && !isSecret[index] && !isSecretCell(value)) values.add(value);
      });
    };
    table.eachRow(sample, new ProblemList(), ROWS_SAMPLED);
  }
  samples.delete("");
  return [...samples].map(([header, values]) => ({ header, samples: [...values] }));
}
