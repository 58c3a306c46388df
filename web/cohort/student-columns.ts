// What the files say about each student beside their tests: this year's roster, and columns such as a teacher.
// An entry here is a student of the cohort, or after them a newcomer, who has no result of the test in use.

export const NO_VALUE = -1;

/** Its values are kept as they were written. No model sees them. */
export interface StudentColumn {
  header: string;
  isTeacher: boolean;
  /** In alphabetical order. */
  values: string[];
  /** Per entry: an index into `values`, or past their end into `several`, or `NO_VALUE`. */
  codes: Int32Array;
  /** A roster can give a student a row for each of their teachers. */
  several: number[][];
}

/** Everyone who is enrolled for the spring after the newest that the files cover. */
export interface Roster {
  /** Per student of the cohort. */
  isListed: Uint8Array;
  /** The cohort's, and then those that only the roster has. */
  schools: string[];
  /** These two are per student, and `NO_VALUE` where the roster does not say. */
  school: Int32Array;
  grade: Int32Array;
  /** It was drawn before the newest tests. */
  isLastYears: boolean;
}

/** Indices into the column's values. */
export function valuesAt({ values, codes, several }: StudentColumn, entry: number): number[] {
  const code = codes[entry];
  return code === NO_VALUE ? [] : (several[code - values.length] ?? [code]);
}

/** Null for an empty cell. */
export function textIn(column: StudentColumn | undefined, entry: number): string | null {
  return (column ? valuesAt(column, entry).map((value) => column.values[value]) : []).join("; ") || null;
}

/** Tells, for an entry, whether it has one of `wanted`, among which may be `NO_VALUE`. */
export function hasAnyOf(
  { values, codes, several }: StudentColumn,
  wanted: number[],
): (entry: number) => boolean {
  const isWanted = new Uint8Array(1 + values.length + several.length);
  for (const value of wanted) isWanted[value + 1] = 1;
  several.forEach((own, at) => {
    isWanted[1 + values.length + at] = Number(own.some((value) => wanted.includes(value)));
  });
  return (entry) => isWanted[codes[entry] + 1] === 1;
}
