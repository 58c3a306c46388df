// Which of a student's results in one year is used.

import { compareTexts } from "../../base/sorting.ts";
import { ScoreState } from "../../cohort/cohort.ts";
import type { Records } from "./record-columns.ts";
import type { Source } from "./source.ts";

export function countScores({ scores }: Records, record: number): number {
  let count = 0;
  for (let index = 0; index < scores.length; index++) {
    if (scores[index].states[record] === ScoreState.scored) count++;
  }
  return count;
}

/** Orders two records of one student and year, the one to use first. Only equal records tie. */
export function preference(records: Records, source: Source): (a: number, b: number) => number {
  const { exited, restated, scores } = records;
  const results = [
    exited,
    records.grade,
    ...scores.flatMap(({ values, states, errors, levels }) => [values, states, errors, levels]),
    records.status,
    ...Object.values(records.parts).flatMap(({ values, levels }) => [values, levels]),
    records.school.codes,
  ].filter((column) => column !== null);
  const others = [records.time, ...[...records.covariates.values()].map(({ values }) => values)].filter(
    (column) => column !== null,
  );
  const byText = (field: "name" | "first_name", a: number, b: number) =>
    records.hasNames ? compareTexts(source.textIfAny(b, field), source.textIfAny(a, field)) : 0;
  return (a, b) =>
    Number(exited?.[b] === 1) - Number(exited?.[a] === 1) ||
    countScores(records, b) - countScores(records, a) ||
    restated[a] - restated[b] ||
    totalScore(records, b) - totalScore(records, a) ||
    byColumns(results, a, b) ||
    byText("name", a, b) ||
    byText("first_name", a, b) ||
    byColumns(others, a, b);
}

function totalScore({ scores }: Records, record: number): number {
  return scores.reduce((total, { values }) => total + (values[record] || 0), 0);
}

/** The larger value first, and NaN last, in the first column that tells the two apart. */
function byColumns(columns: ArrayLike<number>[], a: number, b: number): number {
  for (const column of columns) {
    const first = column[a];
    const second = column[b];
    if (first === second || (Number.isNaN(first) && Number.isNaN(second))) continue;
    return first > second || Number.isNaN(second) ? -1 : 1;
  }
  return 0;
}
