import { pick as pickNew } from "../../base/typed-arrays.ts";
import {
  type Cohort,
  type Covariate,
  mapParts,
  NO_STATUS,
  type Tests,
  UNKNOWN_YEAR,
} from "../../cohort/cohort.ts";
import type { Histories } from "./histories.ts";
import { withoutUnusedLabels } from "./labels.ts";
import type { CovariateRecords } from "./read-covariate.ts";
import type { Records } from "./record-columns.ts";
import type { Source } from "./source.ts";

/** Puts the records that are used into the cohort's order. `records` is spent: its memory becomes the cohort's. */
export function assembleCohort(records: Records, histories: Histories, source: Source): Tests {
  const { used, firstRow } = histories;
  const students = studentsOf(records, histories, source);

  // Each column is copied into the memory of the one before it, so only the first of each width needs any more.
  let spareDoubles: Float64Array = new Float64Array(used.length);
  const pickDoubles = (column: Float64Array) => {
    const picked = pick(spareDoubles, column, used);
    spareDoubles = column.subarray(0, used.length);
    return picked;
  };
  let spareWholes = records.student.codes.subarray(0, used.length);
  const pickWholes = (column: Float32Array | Int32Array) => {
    const picked = pick(spareWholes, column, used);
    spareWholes = new Int32Array(column.buffer, column.byteOffset, used.length);
    return picked;
  };
  // A column that is empty in every row used says no more than an absent one.
  const pickIfFilled = (column: Float64Array | null) =>
    column && used.some((record) => !Number.isNaN(column[record])) ? pickDoubles(column) : null;
  const toCovariate = ({ values, levels }: CovariateRecords): Covariate => {
    if (!levels) return { kind: "number", values: pickDoubles(values) };
    const { labels, codes } = withoutUnusedLabels({
      labels: levels,
      codes: pick(new Int32Array(used.length), values, used),
    });
    return { kind: "category", levels: labels, codes };
  };

  const schools = withoutUnusedLabels({ ...records.school, codes: pickWholes(records.school.codes) });
  const status = pickIfFilled(records.status);
  return {
    test: records.test,
    standard: records.definition,
    ...students,
    departures: records.departures,
    firstRow,
    schools: schools.labels,
    school: schools.codes,
    grade: pickWholes(records.grade),
    year: records.year && pickWholes(records.year),
    time: records.time && pickDoubles(records.time),
    scores: records.scores.map(({ values, states, errors, levels }) => ({
      values: pickDoubles(values),
      states: pick(new Uint8Array(used.length), states, used),
      errors: pickIfFilled(errors),
      levels: pickIfFilled(levels),
    })),
    parts: mapParts(records.parts, (column) => pickNew(column, used)),
    status:
      status && new Int32Array(status.length).map((_, row) => (status[row] >= 0 ? status[row] : NO_STATUS)),
    exited: records.exited && pickWholes(records.exited),
    covariates: new Map([...records.covariates].map(([key, covariate]) => [key, toCovariate(covariate)])),
    simulated: records.simulated,
  };
}

function pick<Picked extends Float64Array | Int32Array | Uint8Array>(
  picked: Picked,
  column: ArrayLike<number>,
  used: Int32Array,
): Picked {
  for (let row = 0; row < used.length; row++) picked[row] = column[used[row]];
  return picked;
}

function studentsOf(
  { student, entryYear, exitSource, year, hasNames }: Records,
  { used, firstRow }: Histories,
  source: Source,
): Pick<Cohort, "studentIds" | "studentNames" | "entryYear" | "exitSource"> {
  const count = firstRow.length - 1;
  const codeOf = (index: number) => student.codes[used[firstRow[index]]];
  const latestName = (index: number) => {
    for (let row = firstRow[index + 1] - 1; row >= firstRow[index]; row--) {
      const name = source.textIfAny(used[row], "name");
      if (!name) continue;
      const given = source.textIfAny(used[row], "first_name");
      return given ? [name, given].join(", ") : name;
    }
    return "";
  };
  // A student who took the test was an English learner by then, so a later date is of something else.
  const entryOf = (entries: Float64Array, index: number) => {
    const entry = entries[codeOf(index)];
    return entry <= (year?.[used[firstRow[index]]] ?? entry) ? entry : UNKNOWN_YEAR;
  };

  const entries = entryYear && new Int32Array(count).map((_, index) => entryOf(entryYear, index));
  const studentIds =
    count === student.labels.length
      ? student.labels
      : Array.from({ length: count }, (_, index) => student.labels[codeOf(index)]);
  return {
    studentIds,
    studentNames: hasNames ? studentIds.map((_, index) => latestName(index)) : null,
    entryYear: entries?.some((entry) => entry !== UNKNOWN_YEAR) ? entries : null,
    exitSource: new Uint8Array(count).map((_, index) => exitSource[codeOf(index)]),
  };
}
