// Enrolled children who have no result of the test in use, and what their other results say of them.

import { type Cohort, LAST_GRADE } from "../../cohort/cohort.ts";
import { COVERED_SHARE } from "../../cohort/coverage.ts";
import type { Newcomer, OtherResult, OtherResults } from "../../cohort/other-results.ts";
import type { OtherRow, OtherRows } from "./other-results.ts";
import type { Sittings } from "./record-columns.ts";
import type { Source } from "./source.ts";

/** A screener's export has everyone who was screened. Those at this level were not found to be English learners. */
const FLUENT = /^([56]|proficient|ifep|initial fluent|commanding)/i;

/** A child who has moved to the alternate test cannot be forecast from the regular one, so those rows join the others. */
export function setAsideBeforeAlternate(
  source: Source,
  { student, year }: Sittings,
  others: OtherRows,
): boolean {
  const since = new Map<number, number>();
  for (const [code, rows] of others) {
    const spring = rows.findLast(({ result }) => result.kind === "alternate")?.result.spring;
    if (spring) since.set(code, spring);
  }
  if (!year || since.size === 0) return false;
  source.eachKept(
    (record) =>
      year[record] >= Number(since.get(student.codes[record])) && since.delete(student.codes[record]),
  );
  const before = source.others.size;
  source.eachKept(
    (record) => since.has(student.codes[record]) && source.setAside("beforeAlternate", record, "annual"),
  );
  return source.others.size > before;
}

/** Without a roster of everyone: those with an alternate test in the newest spring, or a screener since. */
export function seemsEnrolled(rows: OtherRow[], newestSpring: number | null): boolean {
  const { kind, spring, grade, level } = rows[rows.length - 1].result;
  if (spring === null || newestSpring === null) return false;
  if (kind === "screener") return spring > newestSpring && !FLUENT.test(level ?? "");
  return kind === "alternate" && spring >= newestSpring && grade !== LAST_GRADE;
}

/** Fills in what no roster gave from the latest result. `spring` is that of the grade wanted, if not the result's own. */
export function completeNewcomer(
  known: Newcomer,
  rows: OtherRow[],
  spring: number | null,
  source: Source,
  schoolOf: (record: number) => string | null,
): Newcomer {
  if (rows.length === 0) return known;
  const { record, result } = rows[rows.length - 1];
  const name = [source.textIfAny(record, "name"), source.textIfAny(record, "first_name")]
    .filter(Boolean)
    .join(", ");
  const yearsSince = spring !== null && result.spring !== null ? Math.max(0, spring - result.spring) : 0;
  return {
    ...known,
    name: known.name || name,
    entryYear: known.entryYear ?? rows.findLast((row) => row.entryYear !== null)?.entryYear ?? null,
    school: known.school ?? schoolOf(record),
    grade: known.grade ?? (result.grade === null ? null : Math.min(LAST_GRADE, result.grade + yearsSince)),
  };
}

/** Those of the children who are `listed`. */
export function otherResultsOf(
  { year, coverage }: Pick<Cohort, "year" | "coverage">,
  others: OtherRows,
  ids: string[],
  listed: (code: number) => boolean,
): OtherResults {
  const byId = new Map<string, OtherResult[]>();
  const students = new Map<number | null, number>();
  for (const [code, rows] of others) {
    const results = rows.map(({ result }) => result);
    if (listed(code)) byId.set(ids[code], results);
    for (const { kind, spring } of results)
      if (kind === "annual") students.set(spring, (students.get(spring) ?? 0) + 1);
  }
  if (!year || students.size === 0) return { byId, coveredFrom: null };
  const [first] = coverage.years;
  let [spring, after] = [first, year.filter((own) => own === first).length];
  while (Number(students.get(spring - 1)) >= Math.max(2, COVERED_SHARE * after)) {
    spring -= 1;
    after = Number(students.get(spring));
  }
  return { byId, coveredFrom: spring < first ? spring : null };
}
