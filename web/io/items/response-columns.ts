import { InputError } from "../../base/problem.ts";
import { quote, quoteList } from "../../base/wording.ts";
import { SIMULATED_HEADER, USUAL_HEADERS } from "../columns/columns.ts";
import { headerKey, type Table } from "../formats/table.ts";

export const RESPONSE_ROLES = ["student", "school", "year", "grade", "exited"] as const;
export type ResponseRole = (typeof RESPONSE_ROLES)[number];
/** The header for a role, in place of the guess. Null means "use no column". */
export type ResponseHeaders = Partial<Record<ResponseRole, string | null>>;

export const NO_COLUMN = -1;
const OTHER_ID_HEADERS = [
  "idstud",
  "person",
  "person id",
  "examinee",
  "examinee id",
  "test taker",
  "candidate",
];

export interface ResponseColumns {
  items: number[];
  roles: Record<ResponseRole | "simulated", number>;
  ignored: string[];
}

function usualHeaders(role: ResponseRole): string[] {
  return [...USUAL_HEADERS[role], ...(role === "student" ? OTHER_ID_HEADERS : [])];
}

export function knownResponseHeaders(items: string[]): Set<string> {
  return new Set([...items, ...RESPONSE_ROLES.flatMap(usualHeaders)].map(headerKey).filter(Boolean));
}

export function findResponseColumns(table: Table, items: string[], chosen: ResponseHeaders): ResponseColumns {
  const { file, headers, headerRow: row } = table;
  const keys = headers.map(headerKey);
  const taken = new Set<number>();
  const take = (names: string[], name: string): number => {
    const [column = NO_COLUMN, twin] = [...names.keys()].filter(
      (index) => names[index] === name && !taken.has(index),
    );
    if (twin !== undefined) {
      throw new InputError({
        file,
        row,
        column: headers[twin],
        message: "Two columns have this header.",
        fix: "Rename or delete one.",
      });
    }
    taken.add(column);
    return column;
  };
  // Exact names go first, so that items 1.1 and 11 stay apart.
  const exact = items.map((item) => take(headers, item));
  const itemColumns = exact.map((column, index) =>
    column === NO_COLUMN ? take(keys, headerKey(items[index])) : column,
  );

  const roleColumn = (role: ResponseRole): number => {
    const header = chosen[role];
    if (header === null) return NO_COLUMN;
    const candidates = (header ? [header] : usualHeaders(role)).map(headerKey);
    const found = candidates.find((key) => keys.some((other, column) => other === key && !taken.has(column)));
    if (found) return take(keys, found);
    if (!header) return NO_COLUMN;
    const fix = `Choose one of ${quoteList(headers.filter((_, column) => !taken.has(column)))}.`;
    throw new InputError({ file, row, message: `There is no column ${quote(header)} for ${role}.`, fix });
  };
  const roles = Object.fromEntries(RESPONSE_ROLES.map((role) => [role, roleColumn(role)]));
  return {
    items: itemColumns,
    roles: { ...roles, simulated: take(keys, SIMULATED_HEADER) } as ResponseColumns["roles"],
    ignored: headers.filter((header, column) => header !== "" && !taken.has(column)),
  };
}
