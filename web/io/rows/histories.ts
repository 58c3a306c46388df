import { sortRange } from "../../base/sorting.ts";
import { kindOf } from "../../standards/kinds.ts";
import { PRE_KINDERGARTEN } from "../cells/cells.ts";
import { countScores, preference } from "./preference.ts";
import type { Records } from "./record-columns.ts";
import type { Source } from "./source.ts";

/** Records by student. Student `i` has `firstRow[i]` up to `firstRow[i + 1]`. */
export interface Histories {
  used: Int32Array;
  firstRow: Int32Array;
}

/** One student's records: `used` from `start` up to `end`. */
interface History {
  used: Int32Array;
  start: number;
  end: number;
}

/**
 * The records that are used, in order of time, after the rules in `RULES`. None of those looks at the order of rows
 * or files.
 */
export function selectHistories(records: Records, source: Source): Histories {
  const { grade, exited } = records;
  const when = records.year ?? records.time ?? grade;
  const prefer = preference(records, source);
  const compare = (a: number, b: number) => when[a] - when[b] || prefer(a, b);
  const covariates = [...records.covariates.values()].map(({ values }) => values);

  // What is used moves to the front of the same two arrays.
  const { used, firstRow } = groupByStudent(records, source);
  const history: History = { used, start: 0, end: 0 };
  let students = 0;
  for (let student = 0, row = 0; student < firstRow.length - 1; student++) {
    const end = firstRow[student + 1];
    sortRange(used, row, end, compare);
    for (let last = -1; row < end; row++) {
      const record = used[row];
      if (grade[record] === PRE_KINDERGARTEN) source.enter("preKindergarten", record);
      else if (last >= 0 && when[last] === when[record]) {
        if (records.restated[record]) source.enter("restated", record);
        else source.enter(prefer(last, record) ? "conflict" : "duplicate", record);
      } else if (last >= 0 && exited?.[last] === 1) source.enter("afterExit", record);
      else {
        used[history.end++] = record;
        last = record;
      }
    }
    if (history.end > history.start && hasCovariates(history, covariates, when, source)) {
      flagOddities(history, records, source);
      firstRow[++students] = history.end;
      history.start = history.end;
    } else history.end = history.start;
  }
  return { used: used.subarray(0, history.end), firstRow: firstRow.slice(0, students + 1) };
}

/** A counting sort of the kept records. */
export function groupByStudent({ student: { labels, codes } }: Records, source: Source): Histories {
  const firstRow = new Int32Array(labels.length + 1);
  for (let record = 0; record < codes.length; record++) if (source.isKept(record)) firstRow[codes[record]]++;
  for (let student = 1; student < firstRow.length; student++) firstRow[student] += firstRow[student - 1];
  const used = new Int32Array(firstRow[labels.length]);
  for (let record = codes.length - 1; record >= 0; record--) {
    if (source.isKept(record)) used[--firstRow[codes[record]]] = record;
  }
  return { used, firstRow };
}

/** False if the student has to be left out. Gaps that can be filled are. */
function hasCovariates(
  { used, start, end }: History,
  covariates: Float64Array[],
  when: ArrayLike<number>,
  source: Source,
): boolean {
  for (let index = 0; index < covariates.length; index++) {
    for (let row = start; row < end; row++) {
      if (Number.isNaN(covariates[index][used[row]])) {
        return fillGaps([...used.subarray(start, end)], covariates, when, source);
      }
    }
  }
  return true;
}

/** From the nearest year, the earlier on a tie. False if a covariate has no value in any year. */
function fillGaps(
  history: number[],
  covariates: Float64Array[],
  when: ArrayLike<number>,
  source: Source,
): boolean {
  if (covariates.some((values) => history.every((record) => Number.isNaN(values[record])))) {
    for (const record of history) source.enter("noCovariate", record);
    return false;
  }
  for (const record of history) {
    if (covariates.some((values) => Number.isNaN(values[record]))) source.enter("filledCovariate", record);
  }
  for (const values of covariates) {
    const known = history.filter((record) => !Number.isNaN(values[record]));
    let nearest = 0;
    for (const record of history) {
      const distance = (index: number) => Math.abs(when[known[index]] - when[record]);
      while (nearest + 1 < known.length && distance(nearest + 1) < distance(nearest)) nearest++;
      values[record] = values[known[nearest]];
    }
  }
  return true;
}

function isRatedAlone({ definition, scores }: Records, record: number): boolean {
  return kindOf(definition).ratedAlone.some((_, domain) => scores[domain].levels?.[record]);
}

function flagOddities({ used, start, end }: History, records: Records, source: Source): void {
  const { grade, year } = records;
  for (let row = start; row < end; row++) {
    const record = used[row];
    if (countScores(records, record) === 0 && !isRatedAlone(records, record)) source.enter("noScore", record);
    if (row === start || !year) continue;
    const before = used[row - 1];
    const rise = grade[record] - grade[before];
    // Skipping one grade is ordinary.
    if (rise < 0 || rise > year[record] - year[before] + 1) source.enter("unusualGrade", record);
  }
}
