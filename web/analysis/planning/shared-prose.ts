// The sentences that go with shared tables. They name a school or a group only where a table could.

import { compareNames } from "../../base/name-order.ts";
import { indicesWhere, tally } from "../../base/typed-arrays.ts";
import { listed, quote } from "../../base/wording.ts";
import { STANDINGS } from "../../cohort/enrollment.ts";
import { lastRowOf } from "../../cohort/students.ts";
import { type Where, whereTest } from "../students/where.ts";
import { slotOf } from "./merge-groups.ts";
import type { Release } from "./release.ts";

const MOST_NAMED = 20;

export const HOW_PROTECTED =
  "To protect students, small grades and schools are merged, and counts are given in bands of five. So rows need not add up to their total.";

/** Null if no student awaits results. */
export function sharedAwaiting({
  observed: { cohort, enrollment },
  report,
  smallest,
}: Release): string | null {
  if (report.awaiting === null) return null;
  const awaiting = indicesWhere(
    enrollment.standing.length,
    (one) => STANDINGS[enrollment.standing[one]] === "awaiting",
  );
  const sizes = tally(
    awaiting.map((student) => slotOf(cohort, cohort.school[lastRowOf(cohort, student)])),
    cohort.schools.length + 1,
  );
  const named = cohort.coverage.awaitingSchools
    .flatMap((school) => (sizes[school] >= smallest ? cohort.schools[school] : []))
    .sort(compareNames)
    .slice(0, MOST_NAMED)
    .map(quote);
  const others = named.length === 0 ? "some students" : "some other students";
  const whose = listed(
    named.length < cohort.coverage.awaitingSchools.length || named.length === 0 ? [...named, others] : named,
  );
  return `Results for spring ${report.lastYear} are not in yet for ${whose}. Students who await them still count as current, and go by their own last test.`;
}

/** Null without a filter. A value that a few students have, such as an id, is not for a title. */
export function sharedFilterName(
  { observed: { cohort }, smallest }: Release,
  where: Where = {},
): string | null {
  const isLarge = (filter: Where): boolean =>
    indicesWhere(cohort.studentIds.length, whereTest(cohort, filter)).length >= smallest;
  const filters = Object.entries(where).map(([column, values]) => ({ column, values: [values].flat() }));
  if (filters.length === 0) return null;
  const mayName =
    isLarge(where) &&
    filters.every(({ column, values }) => values.every((value) => isLarge({ [column]: value })));
  return mayName
    ? filters
        .map(({ column, values }) => `${column}: ${values.map((value) => value || "empty").join(" or ")}`)
        .join(", ")
    : "a chosen group";
}
