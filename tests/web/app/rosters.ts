// WIDA tests of 64 made-up students, of whom 40 are current, and rosters to read beside them.
import { run } from "../../../web/app/run.ts";
import { buildEnrollment, EntryBasis, placesNow, STANDINGS } from "../../../web/cohort/enrollment.ts";
import { textIn } from "../../../web/cohort/student-columns.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { file, linesOf, loadCase } from "../io/helpers.ts";

export const TESTS = loadCase("rosters/tests.csv");

export const rosterCase = (name: string): string[] => linesOf(loadCase(`rosters/${name}.csv`));

/** The 40: `at` counts from 0, and the rest is as `clean.csv` has it. */
export const CURRENT = rosterCase("clean")
  .slice(1)
  .map((line, at) => {
    const [id, school, grade, teacher] = line.split(",");
    return { at, id, school, grade, teacher };
  });

export function rosterOf(header: string, rowsOf: (student: (typeof CURRENT)[number]) => string | string[]) {
  return [header, ...CURRENT.flatMap(rowsOf)];
}

export function request(roster: string[], settings = {}, others = [TESTS]) {
  return {
    files: { results: [...others, file(roster, "roster.csv")] },
    settings: { enrollment: ["roster.csv"], exitRule: "illinois", ...settings },
  };
}

/** Everyone as read, by id: where they stand, their school, grade and other columns. */
export function readEveryone(roster: string[], settings = {}, others = [TESTS]) {
  const asked = request(roster, settings, others);
  const { cohort, account } = readCohort(asked.files.results, asked.settings);
  const enrollment = buildEnrollment(cohort, cohort.exited ?? new Int32Array(cohort.grade.length));
  const { schools, school, gradeNow } = placesNow(cohort);
  const { newcomers } = cohort;
  const count = cohort.studentIds.length;
  const students = [...cohort.studentIds, ...newcomers.map(({ id }) => id)].map((id, at) => ({
    id,
    name: cohort.studentNames?.[at] ?? newcomers[at - count]?.name,
    standing: STANDINGS[enrollment.standing[at]] ?? "untested",
    school: schools[school[at]],
    grade: gradeNow[at],
    entry: enrollment.entryBasis[at] === EntryBasis.dated ? enrollment.entry[at] : null,
    exitSpring: enrollment.exitSpring[at],
    ...Object.fromEntries(cohort.columns.map((column) => [column.header, textIn(column, at)])),
  }));
  const counts = {};
  // The other 24 left or exited in earlier years, and no roster here lists them.
  for (const { id, standing } of students)
    if (!/^71001/.test(id)) counts[standing] = (counts[standing] ?? 0) + 1;
  return { students, counts, account, cohort };
}

export async function savedSettings(roster: string[], settings = {}, others = [TESTS]): Promise<string> {
  return (await run({ task: "account", ...request(roster, settings, others) })).settings();
}
