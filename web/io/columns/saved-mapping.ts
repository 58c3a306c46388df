// A mapping is saved as CSV, with a row per role. An empty header means "use no column".

import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { cleanCell, headerKey } from "../formats/table.ts";
import { writeCsv } from "../formats/write-csv.ts";
import type { ReadAccount } from "./account.ts";
import { type ColumnChoices, ROLES } from "./columns.ts";

const HEADER = ["role", "header"];
const LARGEST_MAPPING_BYTES = 20_000;
// An apostrophe is saved before a header that looks like a formula, or that looks as if it had been given one.
const GUARDED = /^'+[=+\-@]/;

/** The user's choices, and the guesses that they let stand. A recognised layout needs no mapping. */
export function mappingInUse(
  { files }: Pick<ReadAccount, "files">,
  chosen: ColumnChoices = {},
): ColumnChoices {
  const guessed = files.filter(({ layout, kind }) => layout === null && kind === "results");
  const entries = ROLES.map((role) => {
    const guess = guessed.find(({ columns }) => columns[role] !== null)?.columns[role] ?? undefined;
    return [role, chosen[role] === undefined ? guess : chosen[role]];
  });
  return Object.fromEntries(entries.filter(([, header]) => header !== undefined));
}

export function mappingCsv(columns: ColumnChoices): string {
  const roles = ROLES.filter((role) => columns[role] !== undefined);
  return writeCsv(
    HEADER,
    roles.map((role) => [role, columns[role]?.replace(GUARDED, "'$&") ?? null]),
  );
}

export function isMappingFile(file: InputFile): boolean {
  if (file.bytes.length > LARGEST_MAPPING_BYTES) return false;
  const isMapping = ({ headers }: { headers: string[] }) => headers.map(headerKey).join() === HEADER.join();
  return new ProblemList().tryEach([file], () => readCsvTable(file, new Set(HEADER))).some(isMapping);
}

export function readMapping(file: InputFile): ColumnChoices {
  if (!isMappingFile(file)) {
    throw new InputError({
      file: file.name,
      message: "This is not a saved mapping.",
      fix: "Use the columns role,header, or save the mapping again.",
    });
  }
  const columns: ColumnChoices = {};
  const problems = new ProblemList();
  readCsvTable(file, new Set(HEADER)).eachRow((cells, row) => {
    const [name, header = ""] = cells.map(cleanCell);
    const role = ROLES.find((candidate) => headerKey(candidate) === headerKey(name));
    if (role && !(role in columns)) {
      columns[role] = (GUARDED.test(header) ? header.slice(1) : header) || null;
      return;
    }
    problems.add({
      file: file.name,
      row,
      column: HEADER[0],
      message: role ? `The column for ${role} is given twice.` : `${quote(name)} is not a role.`,
      fix: `Give each of these once at most: ${ROLES.join(", ")}.`,
    });
  }, problems);
  problems.throwIfAny();
  return columns;
}
