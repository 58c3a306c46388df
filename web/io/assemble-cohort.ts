import { type Cohort, type Covariate, NO_SCHOOL } from "./cohort.ts";
import type { Histories } from "./histories.ts";
import type { CovariateRecords } from "./read-covariate.ts";
import type { Records } from "./records.ts";
import { type Labels, NO_LABEL } from "./source.ts";

/** Copies the records that are used into the cohort's order. */
export function assembleCohort(records: Records, { records: used, firstRow }: Histories): Cohort {
  const pick = (column: ArrayLike<number>) => {
    const picked = new Float64Array(used.length);
    for (let row = 0; row < used.length; row++) picked[row] = column[used[row]];
    return picked;
  };
  const pickWhole = (column: ArrayLike<number>) => new Int32Array(pick(column));
  const starts = Array.from(firstRow.subarray(0, -1));
  const { student, name } = records;
  const schools = withoutUnusedLabels(records.school.labels, pickWhole(records.school.codes));

  const latestName = ({ labels, codes }: Labels, index: number) => {
    for (let row = firstRow[index + 1] - 1; row >= firstRow[index]; row--) {
      if (codes[used[row]] !== NO_LABEL) return labels[codes[used[row]]];
    }
    return "";
  };
  const toCovariate = ({ values, levels }: CovariateRecords): Covariate => {
    if (!levels) return { kind: "number", values: pick(values) };
    const { labels, codes } = withoutUnusedLabels(levels, pickWhole(values));
    return { kind: "category", levels: labels, codes };
  };

  return {
    test: { name: records.scores.length === 1 ? "" : "ELPA21", scale: "" },
    entryYear: null,
    status: null,
    studentIds: starts.map((row) => student.labels[student.codes[used[row]]]),
    studentNames: name && starts.map((_, index) => latestName(name, index)),
    firstRow,
    schools: schools.labels,
    school: schools.codes.map((code) => (code === NO_LABEL ? NO_SCHOOL : code)),
    grade: pickWhole(records.grade),
    year: records.year && pickWhole(records.year),
    time: records.time && pick(records.time),
    scores: records.scores.map(({ values, states }) => ({
      values: pick(values),
      states: new Uint8Array(pick(states)),
      errors: null,
      levels: null,
    })),
    exited: records.exited && pickWhole(records.exited),
    covariates: new Map([...records.covariates].map(([key, covariate]) => [key, toCovariate(covariate)])),
    simulated: records.simulated,
  };
}

/** A school or level that only left-out rows had would be a parameter with no data. */
function withoutUnusedLabels(labels: string[], codes: Int32Array): Labels {
  const present = new Set(codes);
  let next = 0;
  const renumbered = labels.map((_, code) => (present.has(code) ? next++ : NO_LABEL));
  return {
    labels: labels.filter((_, code) => present.has(code)),
    codes: codes.map((code) => (code === NO_LABEL ? NO_LABEL : renumbered[code])),
  };
}
