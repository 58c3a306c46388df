import { studentAt } from "../../../../web/analysis/students/student-table.ts";
import { run } from "../../../../web/app/run.ts";
import { CLASS_ROSTER, classFiles } from "../../../../web/io/class/class-tables.ts";
import { BUILT_IN_TESTS } from "../../../../web/standards/known-tests.ts";

export const classOf = (students, others = {}) => ({
  spring: 2026,
  earliestSpring: 2024,
  students,
  ...others,
});

/** As the page asks for a typed class. */
export function requestFor(typed, { test = "wida", model = undefined, parts = [], ...settings } = {}) {
  const results = classFiles(
    typed,
    BUILT_IN_TESTS.find(({ id }) => id === test),
    { parts, covariates: [] },
  );
  return { files: { results, model }, settings: { enrollment: [CLASS_ROSTER], test, ...settings } };
}

/** Each student's result, by name. */
export async function resultsFor(students, options) {
  const { report } = await run({ task: "analysis", ...requestFor(classOf(students), options) });
  const all = students.map((_, entry) => studentAt(report.students, entry));
  return Object.fromEntries(all.map((one) => [one.name, one]));
}
