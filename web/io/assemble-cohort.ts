import { type Cohort, type Covariate, NO_SCHOOL, NO_STATUS, UNKNOWN_YEAR } from "./cohort.ts";
import type { Histories } from "./histories.ts";
import type { CovariateRecords } from "./read-covariate.ts";
import type { Records } from "./records.ts";
import { type Labels, NO_LABEL } from "./source.ts";

/** Puts the records that are used into the cohort's order. `records` is spent: its memory becomes the cohort's. */
export function assembleCohort(records: Records, { records: used, firstRow }: Histories): Cohort {
  const pickInto = <Picked extends Float64Array | Int32Array | Uint8Array>(
    picked: Picked,
    column: ArrayLike<number>,
  ) => {
    for (let row = 0; row < used.length; row++) picked[row] = column[used[row]];
    return picked;
  };
  const scratch = new Float64Array(used.length);
  const pick = (column: Float64Array) => {
    column.set(pickInto(scratch, column));
    return column.subarray(0, used.length);
  };
  const pickWhole = (column: ArrayLike<number>) => pickInto(new Int32Array(used.length), column);
  // A column that is empty in every row used says no more than an absent one.
  const pickIfFilled = (column: Float64Array | null) =>
    column && used.some((record) => !Number.isNaN(column[record])) ? pick(column) : null;

  const firstRecords = Array.from(firstRow.subarray(0, -1), (row) => used[row]);
  const { student, name, firstName, entryYear, year } = records;
  const schools = withoutUnusedLabels(records.school.labels, pickWhole(records.school.codes));
  const status = pickIfFilled(records.status);

  const latestName = ({ labels, codes }: Labels, index: number) => {
    for (let row = firstRow[index + 1] - 1; row >= firstRow[index]; row--) {
      if (codes[used[row]] === NO_LABEL) continue;
      const given = firstName?.labels[firstName.codes[used[row]]];
      return given ? `${labels[codes[used[row]]]}, ${given}` : labels[codes[used[row]]];
    }
    return "";
  };
  // A student who took the test was an English learner by then, whatever a later date says.
  const entryOf = (entries: Float64Array, record: number) =>
    Math.min(entries[student.codes[record]], year?.[record] ?? Number.POSITIVE_INFINITY) || UNKNOWN_YEAR;
  const entries = entryYear && Int32Array.from(firstRecords, (record) => entryOf(entryYear, record));
  const toCovariate = ({ values, levels }: CovariateRecords): Covariate => {
    if (!levels) return { kind: "number", values: pick(values) };
    const { labels, codes } = withoutUnusedLabels(levels, pickWhole(values));
    return { kind: "category", levels: labels, codes };
  };

  return {
    test: records.test,
    state: records.state,
    studentIds: firstRecords.map((record) => student.labels[student.codes[record]]),
    studentNames: name && firstRecords.map((_, index) => latestName(name, index)),
    entryYear: entries?.some((entry) => entry !== UNKNOWN_YEAR) ? entries : null,
    firstRow,
    schools: schools.labels,
    school: schools.codes.map((code) => (code === NO_LABEL ? NO_SCHOOL : code)),
    grade: pickWhole(records.grade),
    year: year && pickWhole(year),
    time: records.time && pick(records.time),
    scores: records.scores.map(({ values, states, errors, levels }) => ({
      values: pick(values),
      states: pickInto(new Uint8Array(used.length), states),
      errors: pickIfFilled(errors),
      levels: pickIfFilled(levels),
    })),
    status: status && new Int32Array(status.map((code) => (Number.isNaN(code) ? NO_STATUS : code))),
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
