// Which of the files' columns divide students into groups, judged from their headers and values.

import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { isMissing, yesOrNo } from "../../io/cells/cells.ts";
import { looksNumeric } from "../../io/cells/numbers.ts";
import { SIMULATED_HEADER } from "../../io/columns/columns.ts";
import { namesPerson, namesResult } from "../../io/columns/filter-columns.ts";
import { splitHeader } from "../../io/columns/header-sets.ts";
import { openTables } from "../../io/columns/open-tables.ts";
import { headersByRole } from "../../io/columns/parts.ts";
import { isSecretCell, namesSecret } from "../../io/columns/private-columns.ts";
import { LIMITS } from "../../io/formats/limits.ts";
import { cleanCell, headerKey } from "../../io/formats/table.ts";
import type { InputFile, ReadOptions } from "../../io/rows/read-cohort.ts";

/** A figure about fewer students is mostly luck, and could point to a child. */
export const FEWEST_IN_A_GROUP = 20;
/** A number with more values is a measure. */
export const MOST_LEVELS = 12;

const ROWS_SURVEYED = 20_000;
const DEMOGRAPHIC =
  /^(sex|gender|male|female|race|ethnicity|race.?ethnicity|swd|iep|sped|special.?ed\w*|disability|frl|frpl|low.?income|economic\w*.?disadvantage\w*|(home|native|primary).?language)(.?(status|flag|code))?$/i;

export interface SurveyedColumn {
  header: string;
  role: string | null;
  /** How often each value stands in the first rows of each file. It stops at more than a category may have. */
  values: Map<string, number>;
  blanks: number;
}

export function surveyColumns(files: InputFile[], options: ReadOptions): SurveyedColumn[] {
  const { results, rosters } = openTables(files, options, new ProblemList());
  const columns = new Map<string, SurveyedColumn>();
  for (const parts of [...results, ...rosters]) {
    const [{ table, spring }] = parts;
    const roles = parts.flatMap((part) => Object.entries(headersByRole(part)));
    const own = table.headers.map((full) => {
      const header = (spring !== null && splitHeader(full)?.stem) || full;
      const column = columns.get(headerKey(header)) ?? { header, role: null, values: new Map(), blanks: 0 };
      column.role ??= roles.find(([, used]) => used === header || used === full)?.[0] ?? null;
      if (header !== "") columns.set(headerKey(header), column);
      return column;
    });
    const count = (cells: string[]): void =>
      own.forEach((column, index) => {
        const { values } = column;
        if (values.size > LIMITS.categories) return;
        const value = cleanCell(cells[index] ?? "");
        if (isMissing(value)) column.blanks++;
        else values.set(value, (values.get(value) ?? 0) + 1);
      });
    table.eachRow(count, new ProblemList(), ROWS_SURVEYED);
  }
  return [...columns.values()];
}

const isNumeric = ({ values }: SurveyedColumn): boolean => [...values.keys()].every(looksNumeric);

const isSecret = ({ header, values }: SurveyedColumn): boolean =>
  namesSecret(header) || [...values.keys()].some(isSecretCell);

export const isDemographic = ({ header }: SurveyedColumn): boolean => DEMOGRAPHIC.test(header);

/** Most rows share their value with many others, and the header names neither a person nor a result. */
export function isGroupColumn(column: SurveyedColumn): boolean {
  const { header, role, values, blanks } = column;
  // Exports often mark a group with Y, and leave everyone else blank.
  const divides = values.size > 1 || (values.size === 1 && blanks > 0);
  const most = isNumeric(column) ? MOST_LEVELS : LIMITS.categories;
  if (role || header === SIMULATED_HEADER || !divides || values.size > most) return false;
  if (isSecret(column)) return false;
  if (isDemographic(column)) return true;
  const shared = [...values.values()].reduce(
    (sum, rows) => sum + (rows >= FEWEST_IN_A_GROUP ? rows : -rows),
    0,
  );
  return shared > 0 && !namesPerson(header) && !namesResult(header);
}

/** Before the column is read, since the reader's own complaint would quote its values. */
export function refusePersonal(column: SurveyedColumn): void {
  const { header, role, values } = column;
  const isPersonal = ["student", "name", "first_name"].includes(role ?? "") || isSecret(column);
  if (!isPersonal && (isNumeric(column) || values.size <= LIMITS.categories)) return;
  throw new InputError({
    column: header,
    message: isPersonal
      ? "This column tells students apart, and does not put them in groups."
      : `This column has more than ${LIMITS.categories} different values, which is too many for groups.`,
    fix: "Choose a column that many students share, such as a program or home language.",
  });
}

/** The reader makes numbers of Y and N. This gives back the file's own word. */
export function labelOf(column: SurveyedColumn | undefined, value: number): string {
  const words = [...(column?.values.keys() ?? [])].filter((text) => !looksNumeric(text));
  const own = words.find((text) => yesOrNo(text) === value);
  const isYesOrNo = words.some((text) => yesOrNo(text) !== null) && (value === 0 || value === 1);
  return own ?? (isYesOrNo ? ["No", "Yes"][value] : String(value));
}
