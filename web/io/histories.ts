import type { Rule } from "./account.ts";
import { PRE_KINDERGARTEN } from "./cells.ts";
import { ScoreState } from "./cohort.ts";
import type { Records } from "./records.ts";
import type { Source } from "./source.ts";

/** The records that are used, by student and then by time. Student `i` has `firstRow[i]` up to `firstRow[i + 1]`. */
export interface Histories {
  records: Int32Array;
  firstRow: Int32Array;
}

/** Applies the rules in `RULES` to each student's records. None of them looks at the order of rows or files. */
export function selectHistories(records: Records, source: Source): Histories {
  const when = records.year ?? records.time ?? records.grade;
  const prefer = preference(records);
  const whyNot = (record: number, preferred: number): Rule => {
    if (records.restated[record]) return "restated";
    return prefer(preferred, record) ? "conflict" : "duplicate";
  };
  const used = new Int32Array(source.size);
  const firstRow = [0];
  let count = 0;

  for (const all of groupByStudent(records, source)) {
    all.sort((a, b) => when[a] - when[b] || prefer(a, b));
    const history: number[] = [];
    for (const record of all) {
      const last = history.at(-1);
      if (records.grade[record] === PRE_KINDERGARTEN) source.enter("preKindergarten", record);
      else if (last === undefined) history.push(record);
      else if (when[last] === when[record]) source.enter(whyNot(record, last), record);
      else if (records.exited?.[last] === 1) source.enter("afterExit", record);
      else history.push(record);
    }
    if (history.length === 0 || !fillCovariates(history, when, records, source)) continue;
    flagOddities(history, records, source);
    for (const record of history) used[count++] = record;
    firstRow.push(count);
  }
  return { records: used.subarray(0, count), firstRow: new Int32Array(firstRow) };
}

function* groupByStudent({ student: { labels, codes } }: Records, source: Source): Generator<number[]> {
  const first = new Int32Array(labels.length).fill(-1);
  const next = new Int32Array(codes.length);
  for (let record = codes.length - 1; record >= 0; record--) {
    if (!source.isKept(record)) continue;
    next[record] = first[codes[record]];
    first[codes[record]] = record;
  }
  for (const start of first) {
    const group: number[] = [];
    for (let record = start; record >= 0; record = next[record]) group.push(record);
    yield group;
  }
}

function countScores({ scores }: Records, record: number): number {
  return scores.reduce((count, { states }) => count + Number(states[record] === ScoreState.scored), 0);
}

/** Orders two records of one student and year, the one to use first. Only equal records tie. */
function preference(records: Records): (a: number, b: number) => number {
  const { exited, scores } = records;
  const tieBreakers = [
    exited,
    records.grade,
    ...scores.flatMap(({ values, states, errors, levels }) => [values, states, errors, levels]),
    records.status,
    records.school.codes,
    records.name?.codes,
    records.firstName?.codes,
    records.time,
    ...[...records.covariates.values()].map(({ values }) => values),
  ].filter((column) => column != null);
  const merits: ((record: number) => number)[] = [
    (record) => Number(exited?.[record] === 1),
    (record) => countScores(records, record),
    (record) => -records.restated[record],
    (record) => scores.reduce((total, { values }) => total + (values[record] || 0), 0),
    ...tieBreakers.map(
      (column) => (record: number) => (Number.isNaN(column[record]) ? -Infinity : column[record]),
    ),
  ];
  return (a, b) => {
    const merit = merits.find((of) => of(a) !== of(b));
    return merit ? Math.sign(merit(b) - merit(a)) : 0;
  };
}

/** Fills gaps from the nearest year, the earlier on a tie. False if the student has to be left out. */
function fillCovariates(history: number[], when: Float64Array, records: Records, source: Source): boolean {
  if (records.covariates.size === 0) return true;
  const columns = [...records.covariates.values()].map(({ values }) => values);
  if (columns.some((values) => history.every((record) => Number.isNaN(values[record])))) {
    for (const record of history) source.enter("noCovariate", record);
    return false;
  }
  for (const record of history) {
    if (columns.some((values) => Number.isNaN(values[record]))) source.enter("filledCovariate", record);
  }
  for (const values of columns) {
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

function flagOddities(history: number[], records: Records, source: Source): void {
  const { grade, year } = records;
  history.forEach((record, index) => {
    if (countScores(records, record) === 0) source.enter("noScore", record);
    if (index === 0 || !year) return;
    const before = history[index - 1];
    const rise = grade[record] - grade[before];
    // Skipping one grade is ordinary.
    if (rise < 0 || rise > year[record] - year[before] + 1) source.enter("unusualGrade", record);
  });
}
