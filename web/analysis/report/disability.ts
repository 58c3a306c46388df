// Which students have a disability, from the files' or the roster's own column. No forecast uses it.

import { valuesAt } from "../../cohort/student-columns.ts";
import { yesOrNo } from "../../io/cells/cells.ts";
import { disabilityColumns } from "../../io/columns/filter-columns.ts";
import type { Observed } from "../design/observe.ts";
import { groupColumnsOf } from "../planning/past-columns.ts";

const SAYS_NONE = /^(none|no\b.*|not\b.*|non-.*|general.*|gen ed|regular.*|exited|inactive|0+)$/i;

/** Per student, 1 or 0. The first column with an entry decides, since a roster lacks those who have left. */
export function disabilityIn(observed: Observed): Uint8Array | null {
  const found = disabilityColumns(groupColumnsOf(observed), ({ header }) => header);
  if (found.length === 0) return null;
  const students = new Uint8Array(observed.cohort.studentIds.length);
  for (const column of found.toReversed()) {
    const saysYes = column.values.map((text) => yesOrNo(text) !== 0 && !SAYS_NONE.test(text));
    for (let student = 0; student < students.length; student++) {
      const own = valuesAt(column, student);
      if (own.length > 0) students[student] = Number(own.some((value) => saysYes[value]));
    }
  }
  return students;
}
