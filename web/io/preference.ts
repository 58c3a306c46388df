// Which of a student's results in one year is used.
import { ScoreState } from "./cohort.ts";
import type { Records } from "./records.ts";
import { compareTexts } from "./sorting.ts";
import type { Source } from "./source.ts";

type Merit = (record: number) => number;
type Comparison = (a: number, b: number) => number;

export function countScores({ scores }: Records, record: number): number {
  let count = 0;
  for (let index = 0; index < scores.length; index++) {
    if (scores[index].states[record] === ScoreState.scored) count++;
  }
  return count;
}

/** Orders two records of one student and year, the one to use first. Only equal records tie. */
export function preference(records: Records, source: Source): Comparison {
  const { exited, scores } = records;
  const byMerit =
    (merit: Merit): Comparison =>
    (a, b) =>
      Math.sign(merit(b) - merit(a));
  const byColumns = (...columns: (ArrayLike<number> | null)[]) =>
    columns
      .filter((column) => column !== null)
      .map((column) => byMerit((record) => (Number.isNaN(column[record]) ? -Infinity : column[record])));
  const byText =
    (field: "name" | "first_name"): Comparison =>
    (a, b) =>
      compareTexts(source.textIfAny(b, field), source.textIfAny(a, field));

  const comparisons = [
    byMerit((record) => Number(exited?.[record] === 1)),
    byMerit((record) => countScores(records, record)),
    byMerit((record) => -records.restated[record]),
    byMerit((record) => scores.reduce((total, { values }) => total + (values[record] || 0), 0)),
    ...byColumns(exited, records.grade),
    ...scores.flatMap(({ values, states, errors, levels }) => byColumns(values, states, errors, levels)),
    ...byColumns(records.status, records.school.codes),
    byText("name"),
    byText("first_name"),
    ...byColumns(records.time, ...[...records.covariates.values()].map(({ values }) => values)),
  ];
  return (a, b) => {
    for (const compare of comparisons) {
      const order = compare(a, b);
      if (order) return order;
    }
    return 0;
  };
}
