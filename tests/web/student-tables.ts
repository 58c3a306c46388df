// Between the columns that results are kept in and the objects that tests are written in.

import { studentAt } from "../../web/analysis/students/student-table.ts";
import { packTexts } from "../../web/base/packed-texts.ts";
import { EntryBasis, STANDINGS } from "../../web/cohort/enrollment.ts";

export const studentsIn = ({ students }) =>
  Array.from({ length: students.count }, (_, index) => studentAt(students, index));

/** Students with one score. `chances` are of exit by each coming spring. */
export function tableOf(given) {
  const usual = { name: "", school: "North", grade: 3, score: 500, standing: "current", chances: [] };
  const students = given.map((student, index) => ({ id: `S${index}`, ...usual, ...student }));
  const schools = [...new Set(students.map(({ school }) => school))];
  const firstSpring = new Int32Array(students.length + 1);
  students.forEach(({ chances }, index) => {
    firstSpring[index + 1] = firstSpring[index] + chances.length;
  });
  return {
    count: students.length,
    entries: students.length,
    columns: [],
    gradeNow: Int32Array.from(students, ({ grade }) => grade),
    yearsToNext: new Int32Array(students.length).fill(1),
    metRule: new Uint8Array(students.length),
    twoYearChange: new Float32Array(students.length).fill(Number.NaN),
    measures: {},
    status: new Int32Array(students.length),
    ids: packTexts(students.map(({ id }) => id)),
    names: packTexts(students.map(({ name }) => name)),
    schools,
    school: Int32Array.from(students, ({ school }) => schools.indexOf(school)),
    grade: Int32Array.from(students, ({ grade }) => grade),
    score: Float64Array.from(students, ({ score }) => score ?? Number.NaN),
    standing: Uint8Array.from(students, ({ standing }) => STANDINGS.indexOf(standing)),
    yearsClassified: Int32Array.from(
      students,
      ({ yearsClassified, yearsAtLeast = 1 }) => yearsClassified ?? yearsAtLeast,
    ),
    entryBasis: Uint8Array.from(students, ({ yearsClassified }) =>
      yearsClassified ? EntryBasis.observed : EntryBasis.partway,
    ),
    forecasts: {
      firstSpring,
      exitBy: { estimate: Float64Array.from(students.flatMap(({ chances }) => chances)) },
    },
  };
}
