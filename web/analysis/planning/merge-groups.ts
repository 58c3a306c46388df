// Which groups a shared table has. Small ones are merged with their neighbors, so that the rows under a total add up
// to all of it, and subtracting them leaves no small group.

import { indices } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { type Cohort, gradeLabel, LAST_GRADE, NO_SCHOOL, NO_SCHOOL_NAME } from "../../cohort/cohort.ts";

export const ALL = "All";
const OTHER_SCHOOLS = "Smaller schools together";

/** A school of this many times the smallest group always keeps its own total. */
const KEEPS_ITS_TOTAL = 3;

export const GRADES = LAST_GRADE + 1;
const GRADE_BANDS: Span[] = [
  [0, 2],
  [3, 5],
  [6, 8],
  [9, LAST_GRADE],
];

/** Most students enter in kindergarten, and take longer than those who come later. */
export const ENTRY_BANDS: Span[] = [
  [0, 0],
  [1, 2],
  [3, 5],
  [6, 8],
  [9, LAST_GRADE],
];

/** Both ends belong to it. */
export type Span = [first: number, last: number];

/** A number for each school and grade, at `cellOf`. */
export type Grid = Float64Array;

/** The last slot is for students with no school. */
export const schoolSlots = ({ schools }: Pick<Cohort, "schools">): number => schools.length + 1;

export const slotOf = ({ schools }: Pick<Cohort, "schools">, school: number): number =>
  school === NO_SCHOOL ? schools.length : school;

export const cellOf = (slot: number, grade: number): number => slot * GRADES + Math.min(grade, LAST_GRADE);

export const emptyGrid = (cohort: Pick<Cohort, "schools">): Grid =>
  new Float64Array(schoolSlots(cohort) * GRADES);

export interface Sizes {
  /** The students whom the table counts. */
  sizes: Grid;
  /** The same whatever their results. A row that was missing only because everyone had exited would say so. */
  taught: Grid;
}

export interface SchoolGroup {
  school: string;
  slots: number[];
}

export interface Group extends SchoolGroup {
  grade: string;
  grades: Span;
}

export const EVERY_GRADE: Span = [0, LAST_GRADE];

export function sumOver(grid: Grid, slots: number[], [first, last]: Span = EVERY_GRADE): number {
  let sum = 0;
  for (const slot of slots) for (let grade = first; grade <= last; grade++) sum += grid[cellOf(slot, grade)];
  return sum;
}

export function spanLabel([first, last]: Span): string {
  return first === last ? gradeLabel(first) : `${gradeLabel(first)} to ${gradeLabel(last)}`;
}

/** `none` is the word for level 0. */
export function levelLabel([first, last]: Span, none: string): string | number {
  if (first === last) return first || none;
  return first === 0 ? `${none}, or up to ${last}` : `${first} to ${last}`;
}

/** Joins each span that is not enough to the next, and what is left at the end to the last. */
export function mergeSpans(spans: Span[], isEnough: (span: Span) => boolean): Span[] {
  const merged: Span[] = [];
  let start: number | null = null;
  for (const [first, last] of spans) {
    start ??= first;
    if (!isEnough([start, last])) continue;
    merged.push([start, last]);
    start = null;
  }
  if (start === null) return merged;
  const rest: Span = [start, spans[spans.length - 1][1]];
  do rest[0] = merged.pop()?.[0] ?? rest[0];
  while (merged.length > 0 && !isEnough(rest));
  return [...merged, rest];
}

/** Single grades where all of a band's are enough, or else the band, or else several bands. */
export function mergeGrades(
  isTaught: (grade: number) => boolean,
  isEnough: (span: Span) => boolean,
  bands = GRADE_BANDS,
): Span[] {
  const spans = bands.flatMap((band) => {
    const singles = indices(band[1] + 1, band[0])
      .filter(isTaught)
      .map((grade): Span => [grade, grade]);
    return singles.every(isEnough) ? singles : [band];
  });
  return mergeSpans(spans, isEnough);
}

/** A school's own name never reads as a total or a pool. */
export function schoolLabel({ schools }: Pick<Cohort, "schools">, slot: number): string {
  const name = schools[slot];
  if (name === undefined) return NO_SCHOOL_NAME;
  const bare = name.replace(/( \(school\))+$/, "").toLowerCase();
  const isTaken = [ALL, OTHER_SCHOOLS, NO_SCHOOL_NAME].some((label) => label.toLowerCase() === bare);
  return isTaken ? `${name} (school)` : name;
}

/** Each school that is large enough, by name, then the others as one if they are enough, then all. */
export function poolSchools(
  cohort: Pick<Cohort, "schools">,
  { sizes, taught }: Sizes,
  smallest: number,
): SchoolGroup[] {
  const slots = indices(schoolSlots(cohort));
  const all = { school: ALL, slots };
  if (cohort.schools.length === 0) return [all];
  const sizeOf = slots.map((slot) => sumOver(sizes, [slot]));
  const pooled = slots.filter((slot) => sizeOf[slot] < smallest);
  const named = slots.filter((slot) => sizeOf[slot] >= smallest).sort((a, b) => sizeOf[b] - sizeOf[a]);
  const inPool = sumOver(sizes, pooled);
  const next = named.findLastIndex(
    (slot) => Math.max(sizeOf[slot], sumOver(taught, [slot])) < KEEPS_ITS_TOTAL * smallest,
  );
  if (inPool > 0 && inPool < smallest && next >= 0) pooled.push(...named.splice(next, 1));
  const hasPool = named.length > 0 && sumOver(sizes, pooled) >= smallest;
  return [
    ...named
      .map((slot) => ({ school: schoolLabel(cohort, slot), slots: [slot] }))
      .sort((a, b) => compareNames(a.school, b.school)),
    ...(hasPool ? [{ school: OTHER_SCHOOLS, slots: pooled }] : []),
    all,
  ];
}

/** The rows of a table by school and grade, in order. */
export function planGroups(cohort: Pick<Cohort, "schools">, counts: Sizes, smallest: number): Group[] {
  const { sizes, taught } = counts;
  const everywhere = indices(schoolSlots(cohort));
  const isInTable = indices(GRADES).map((grade) => sumOver(sizes, everywhere, [grade, grade]) > 0);
  const bySchool: Group[] = [];
  const parts: Group[] = [];
  const isSmall = (students: number): boolean => students > 1e-6 && students < smallest;
  const rowsOf = (school: SchoolGroup, allows = (_span: Span) => true): Group[] => {
    const spans = mergeGrades(
      (grade) =>
        isInTable[grade] && [taught, sizes].some((grid) => sumOver(grid, school.slots, [grade, grade]) > 0),
      (span) => sumOver(sizes, school.slots, span) >= smallest && allows(span),
    );
    const rows = spans.map((grades) => ({ ...school, grade: spanLabel(grades), grades }));
    const isWorthARow = rows.length > 1 || (rows.length === 1 && spans[0][0] === spans[0][1]);
    const total = { ...school, grade: ALL, grades: EVERY_GRADE };
    const hasRows = isWorthARow && sumOver(sizes, school.slots) >= smallest;
    if (school.school !== ALL) parts.push(...rows);
    return hasRows ? [...rows, total] : [total];
  };
  const schools = poolSchools(cohort, counts, smallest);
  const district = schools[schools.length - 1];
  for (const school of schools.slice(0, -1)) bySchool.push(...rowsOf(school));
  /** What some of the district's grades hold, less the schools' rows that lie inside them. */
  const leftIn = (span: Span): number =>
    parts.reduce(
      (left, { slots, grades }) =>
        grades[0] >= span[0] && grades[1] <= span[1] ? left - sumOver(sizes, slots, grades) : left,
      sumOver(sizes, district.slots, span),
    );
  const leavesNoFew = ([first, last]: Span): boolean =>
    !isSmall(leftIn([first, last])) &&
    (last === LAST_GRADE || !(isSmall(leftIn([0, last])) || isSmall(leftIn([last + 1, LAST_GRADE]))));
  return [...bySchool, ...rowsOf(district, leavesNoFew)];
}
