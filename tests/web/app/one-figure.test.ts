// A figure about the district is the same, under the same name, wherever it is shown.
import { describe, expect, test } from "vitest";
import { pastResults } from "../../../web/analysis/planning/past-results.ts";
import { releaseOf } from "../../../web/app/release.ts";
import { run } from "../../../web/app/run.ts";
import { addTargets } from "../../../web/app/targets.ts";
import { reportOutput } from "../../../web/app/tasks/plans.ts";
import { parseRows } from "../../worlds/judge.ts";
import { csvFile } from "../../worlds/rows.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf } from "../../worlds/wida-outcomes.ts";

const district = widaDistrict(5, { entrants: 60, first: 2023, last: 2026 });
const tests = filesOf(district).flatMap(({ bytes }, at) =>
  parseRows(new TextDecoder().decode(bytes)).map((row) => ({
    student: row["State Student ID"],
    year: 2023 + at,
    grade: row.Grade,
    score: row["Scale Score - Overall"],
    level: row["Proficiency Level - Overall"],
    school: `School ${Number(row["State Student ID"]) % 3}`,
  })),
);
const newest = tests.filter(({ year }) => year === 2026);
const stayers = newest.filter(({ level, grade }) => Number(level) < 4.8 && Number(grade) < 12);
const settings = { test: "wida", exitRule: 4.8, model: { method: "laplace" } };
const results = [csvFile("tests.csv", tests)];

describe("progress", async () => {
  const targets = csvFile(
    "targets.csv",
    stayers.map(({ student }) => ({ student, "target level": 4 })),
  );
  const analysis = await run({ task: "analysis", files: { results, targets }, settings });

  test.for([
    ["before a rule for targets is confirmed", {}, "Rose in level"],
    ["once it is", { target: "steps" }, "Met their target"],
    ["with a file of next spring's targets", { target: "file" }, "Rose in level"],
  ])("%s is one measure, named alike on the screen and in the report", ([, choices, name]) => {
    const own = { ...analysis, givenTargets: choices.target ? analysis.givenTargets : null };
    expect(addTargets(own, choices).about.isChosen).toBe(choices.target !== undefined);
    const screen = pastResults(releaseOf(own, {}), { school: null, by: "School", year: 2026 });
    const { count, of } = screen.years.at(-1).shares.made_progress;
    const output = reportOutput(own, {});
    const [, label, percent] = /"label">(Rose in level|Met their target)<\/dt><dd class="value">(\d+)%/.exec(
      output.html(),
    );
    expect([screen.figures.made_progress.name, label]).toEqual([name, name]);
    // The report's share is worked out from bands of five.
    expect(Math.abs(percent - (100 * count) / of)).toBeLessThan(2);
    expect(
      output
        .html()
        .match(/rose in level|rise in level|met their target/gi)
        .every((one) => one === name),
    ).toBe(true);
  });

  test("scores by grade are the newest spring's, beside that spring's own cuts", () => {
    for (const { grade, tests: count, cut } of analysis.report.grades) {
      const own = newest.filter((row) => (Number(row.grade) || 0) === grade);
      expect(count).toBe(own.length);
      expect(own.map(({ score }) => score >= cut)).toEqual(own.map(({ level }) => level >= 4.8));
    }
  });
});

describe("with this year's roster, which lacks those who exited", () => {
  const roster = csvFile(
    "roster.csv",
    stayers.map(({ student, grade }, at) => ({
      student,
      grade: (Number(grade) || 0) + 1,
      Teacher: `Now ${at % 2}`,
      IEP: at % 3 ? "N" : "Y",
    })),
  );
  const ask = (task, rows, more = {}, options = {}) =>
    run({
      task,
      files: { results: [csvFile("tests.csv", rows), roster] },
      settings: { ...settings, enrollment: [roster.name], ...more },
      ...options,
    });

  test("the review has no totals by its columns, and says why, and which schools it lacks", async () => {
    const partial = tests.filter(({ year, school }) => year < 2026 || school !== "School 0");
    const { data, csv } = await ask(
      "review",
      partial,
      { coverage: { awaitingSchools: ["School 0"] } },
      { by: ["IEP"] },
    );
    expect(data.totals.map(({ column }) => column)).toEqual(["school"]);
    expect([...csv("totals")].join("")).not.toMatch(/Teacher|IEP/);
    expect(data.notes.join(" ")).toMatch(
      /not in yet for "School 0". Those students are not in this review.*no totals by "Teacher".*no totals by "IEP"/,
    );
  });

  test("the review's totals are by last year's teacher, where the results name one", async () => {
    const { data } = await ask(
      "review",
      tests.map((row) => ({ ...row, Teacher: `Then ${row.grade}` })),
    );
    const { groups } = data.totals.find(({ column }) => column === "Teacher");
    for (const { group, students } of groups)
      expect(students).toBe(newest.filter(({ grade }) => group === `Then ${grade}`).length);
    expect(groups).toHaveLength(13);
  });

  test("the report does not say that nobody with a disability exited", async () => {
    const { data } = await ask("report", tests);
    expect([...data.tables.results].filter(({ disability }) => disability !== "All")).toEqual([]);
    expect(new Map(data.definitions).get("Disability")).toMatch(/do not give it for both current and former/);
  });
});
