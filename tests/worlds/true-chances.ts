// Forecasts for districts that grow as real students did, beside each child's true chance.

import { run } from "../../web/app/run.ts";
import { mean } from "./judge.ts";
import { filesOf, growthDistrict } from "./wida-growth.js";

export const rootMeanSquare = (errors) => Math.sqrt(mean(errors.map((error) => error ** 2)));

/** A year's entrants leave about so many students in five years of files. */
const STUDENTS_PER_ENTRANT = 8.5;

/** With about so many students in its files. */
export function districtOf(students, seed, switches) {
  const entrants = Math.max(1, Math.round(students / STUDENTS_PER_ENTRANT));
  const schools = Math.min(12, Math.ceil(students / 100));
  return growthDistrict(seed, { first: 2022, last: 2026, entrants, schools, ...switches });
}

/** Some current students of one school, with all their tests. */
export function classOf(district, size = 25) {
  const truth = district.truth.filter(({ student }) => student.school === 0);
  const some = truth.filter((_, at) => at % (Math.ceil(truth.length / size) || 1) === 0);
  return { ...district, truth: some, students: some.map(({ student }) => student) };
}

export async function forecastOf(district, { first = district.o.first, files = {}, ...settings } = {}) {
  const { data } = await run({
    task: "forecast",
    years: 3,
    files: { results: filesOf(district, first), ...files },
    settings: { exitRule: district.o.exit, ...settings },
  });
  return new Map([...data.students].map((own) => [own.student, own]));
}

/** For one spring and for three: each forecast less the true chance, and NaN where there is none. */
export function errorsOf({ truth }, forecasts) {
  return [0, 2].map((spring) =>
    truth
      .filter(({ chances }) => chances.length > spring)
      .map(
        ({ student, chances }) => (forecasts.get(student.id)?.exitBy[spring] ?? Number.NaN) - chances[spring],
      ),
  );
}
