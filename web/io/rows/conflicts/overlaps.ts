import type { Choice } from "../../../base/problem.ts";
import { sortRange } from "../../../base/sorting.ts";
import { UNKNOWN_OUTCOME } from "../../../cohort/cohort.ts";
import { groupByStudent } from "../histories.ts";
import type { Records } from "../record-columns.ts";
import type { Source } from "../source.ts";

/** Visits pairs of kept records of one student and year, the lower number first. */
export type EachOverlap = (visit: (a: number, b: number) => void) => void;

export interface Conflicts {
  records: Records;
  source: Source;
  eachOverlap: EachOverlap;
  answers: string[];
}

/** The answer that leaves every conflict to the rule for retests. */
export const RETESTS: Choice = { answer: "retests", label: "They are retests: use the higher result" };

/** The same, for the conflicts within and between the files of which it is said. */
export const retestsIn = (file: string): string => `${RETESTS.answer}=${file}`;

/** Without those that the user has called retests. */
export function openConflicts(conflicts: Conflicts): Conflicts {
  const { source, answers, eachOverlap } = conflicts;
  const isAnswered = (file: string) => answers.includes(RETESTS.answer) || answers.includes(retestsIn(file));
  const answered = new Set(source.sheets.filter(({ table }) => isAnswered(table.file)));
  const isOpen = (record: number) => !answered.has(source.sheetOf(record));
  return {
    ...conflicts,
    eachOverlap: (visit) => eachOverlap((a, b) => (isOpen(a) || isOpen(b)) && visit(a, b)),
  };
}

// A file with no real ids could put a million records in one year of one student.
const MOST_PARTNERS = 20;

/** Null where nobody has two results in a year. Prior years that a later file restates are settled by rule. */
export function findOverlaps(records: Records, source: Source): EachOverlap | null {
  const when = records.year ?? records.time ?? records.grade;
  const { used, firstRow } = groupByStudent(records, source);
  const compare = (a: number, b: number) => when[a] - when[b] || a - b;
  for (let student = 0; student < firstRow.length - 1; student++) {
    sortRange(used, firstRow[student], firstRow[student + 1], compare);
  }
  const counts = (record: number) => source.isKept(record) && records.restated[record] === 0;
  const eachOverlap: EachOverlap = (visit) => {
    for (let student = 0; student < firstRow.length - 1; student++) {
      for (let row = firstRow[student], end = firstRow[student + 1]; row < end; row++) {
        const last = Math.min(end - 1, row + MOST_PARTNERS);
        for (let next = row + 1; next <= last && when[used[next]] === when[used[row]]; next++) {
          if (counts(used[row]) && counts(used[next])) visit(used[row], used[next]);
        }
      }
    }
  };
  let found = false;
  eachOverlap(() => {
    found = true;
  });
  return found ? eachOverlap : null;
}

/** A score that only one of the two has is no disagreement. */
export function scoresDiffer({ scores }: Records, a: number, b: number): boolean {
  return scores.some(({ values }) => Math.abs(values[a] - values[b]) > 0);
}

export function resultsDiffer(records: Records, a: number, b: number): boolean {
  const { exited, grade } = records;
  const exitsDiffer = exited && exited[a] !== exited[b] && Math.min(exited[a], exited[b]) !== UNKNOWN_OUTCOME;
  return exitsDiffer || Math.abs(grade[a] - grade[b]) > 0 || scoresDiffer(records, a, b);
}
