// A simulated district's shared tables, and what can be worked out from them.

import { asObjects } from "../../web/app/lazy-lists.ts";
import { run } from "../../web/app/run.ts";
import { planningTables } from "../../web/app/tables.ts";
import { reportOutput } from "../../web/app/tasks/plans.ts";
import { generator, LAST } from "./district.js";
import { recover } from "./recover.ts";
import { csvFile, districtRows } from "./rows.ts";

export const TOP_GRADE = 8;

/** With schools of unlike sizes, some with all grades and some with few, and one that has a lone student. */
export function unevenDistrict(seed, n) {
  const { rows, cuts } = districtRows(seed, { n });
  const { random } = generator(seed + 1000);
  const schools = 2 + Math.floor(Math.sqrt(n) / 4);
  const draws = new Map(rows.map(({ student }) => [student, [random() ** 1.6, random() < 0.15]]));
  const lone = rows.find(({ year }) => year === LAST).student;
  const placed = rows.map((row) => {
    const [draw, disability] = draws.get(row.student);
    const home = Math.floor(draw * schools);
    const school = row.grade >= 6 && home % 3 > 0 ? `Middle ${home % 2}` : `School ${home}`;
    const level = Math.min(6, Math.max(1, Math.floor(5 + (row.score - cuts[row.grade].cut) / 25)));
    return { ...row, level, school: row.student === lone ? "Annex" : school, iep: disability ? "Y" : "" };
  });
  const before = new Map(
    placed.filter(({ year }) => year === LAST - 1).map(({ student, level }) => [student, level]),
  );
  const students = placed
    .filter(({ year }) => year === LAST)
    .map(({ student, school, grade, exited, iep, level }) => ({
      id: student,
      school,
      grade,
      proficient: exited === 1,
      disability: iep === "Y",
      progressed: before.has(student) ? level > before.get(student) : null,
    }));
  return { files: { results: [csvFile("tests.csv", placed)], cuts: csvFile("cuts.csv", cuts) }, students };
}

export async function attackDistrict(seed, n) {
  const { files, students } = unevenDistrict(seed, n);
  const analysis = await run({ task: "analysis", files, settings: { model: { method: "laplace" } } });
  const rowsOf = (table, more = {}) => [...asObjects(planningTables(analysis, { table, ...more })[0])];
  const disabled = new Set(students.filter(({ disability }) => disability).map(({ id }) => id));
  const kept = Int32Array.from(
    analysis.observed.cohort.studentIds.flatMap((id, at) => (disabled.has(id) ? at : [])),
  );
  const report = reportOutput(analysis, {});
  const tables = {
    results: [...report.data.tables.results].filter(({ year }) => year === LAST),
    // With nobody arriving or leaving, next spring's caseload is today's students.
    caseload: rowsOf("caseload", { caseload: { arrivals: 0, leavingPercent: 0 } }).filter(
      ({ year }) => year === LAST + 1,
    ),
    exits: rowsOf("exits"),
    proficient: rowsOf("proficient"),
    filtered: rowsOf("proficient", { students: kept }),
  };
  const large = [...new Set(students.map(({ school }) => school))].filter(
    (name) => students.filter(({ school }) => school === name).length >= 30,
  );
  /** In each spring that the forecast of any of its students reaches. */
  const keepsItsTotal = (name) =>
    [1, 2, 3]
      .filter((ahead) =>
        students.some((one) => one.school === name && !one.proficient && one.grade + ahead <= TOP_GRADE),
      )
      .every((ahead) =>
        tables.exits.some(
          (row) =>
            row.school === name &&
            row.latest_grade === "All" &&
            row.years_ahead === ahead &&
            row.exits !== "*",
        ),
      );
  return {
    analysis,
    report,
    students,
    tables,
    ...recover(students, tables, TOP_GRADE),
    largeSchools: large.length,
    withTotals: large.filter(keepsItsTotal).length,
  };
}
