import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run } from "../../../../web/app/run.ts";
import { CLASS_HEADERS, classCsv, classIn } from "../../../../web/io/class/class-file.ts";
import { faultOf, faultsIn } from "../../../../web/io/class/class-tables.ts";
import { withLatestSpring } from "../../../../web/io/class/typed-class.ts";
import { readCsvTable } from "../../../../web/io/formats/csv-table.ts";
import { STATES } from "../../../../web/standards/states.ts";
import { classOf, requestFor, resultsFor } from "./helpers.ts";

const read = (text) =>
  classIn(readCsvTable({ name: "class.csv", bytes: new TextEncoder().encode(text) }, CLASS_HEADERS), 2026);
const ANA = { name: "Ana", grade: "3", "Overall 2026": "3.4" };

test("a saved class comes back as it was typed", () => {
  const student = fc.record(
    {
      name: fc.constantFrom("Ana", "=Zoë, Jr.", 'Bao "B"', "-", "O'Neil; Tam", "李", "007"),
      grade: fc.constantFrom("K", "3", "12"),
      began: fc.constantFrom("K", "2"),
      "Overall 2026": fc.constantFrom("3.4", "372 4.2", "3,4"),
      "Reading 2026": fc.constantFrom("E", "2.0"),
      "Overall 2023": fc.constant("301"),
      swd: fc.constant("yes"),
    },
    { requiredKeys: ["name"], noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.array(student, { minLength: 1, maxLength: 6 }), (students) => {
      const typed = classOf(students, { state: "IL", test: "wida", exitLevel: "4.5", school: "Elm" });
      expect(read(classCsv(typed)).typed).toEqual({ ...typed, earliestSpring: expect.any(Number) });
    }),
    { seed: 1 },
  );
});

test.for([
  [
    "First Name,Last Name,Grade,Overall Score,Overall Level\nAna,Ruiz,3,350,3.4",
    { ...ANA, name: "Ana Ruiz", "Overall 2026": "350 3.4" },
  ],
  [
    "Student;Grade;ACCESS 2025 Overall;2026 Composite\nAna;3;2,9;3,4",
    { ...ANA, "Overall 2025": "2,9", "Overall 2026": "3,4" },
  ],
  ["Student ID,Name,Grade,Proficiency Level,Target level\n1234567,Ana,3,3.4,4.0", ANA],
])("a teacher's own sheet fills the grid: %j", ([text, student]) => {
  expect(read(text).typed.students).toEqual([student]);
});

test.for([
  "student id,name,grade,score\n17,Ana,3,350",
  "name,grade,year,level\nAna,3,2026,3.4",
  "name,grade,teacher\nAna,3,Rivera",
])("%j is left to the reader of results and rosters", (text) => {
  expect(read(text)).toBeNull();
});

test("next year everyone moves up, and their results stay with their springs", () => {
  expect(withLatestSpring(classOf([ANA, { name: "Kim", grade: "K" }]), 2027).students).toEqual([
    { ...ANA, grade: "4" },
    { name: "Kim", grade: "1" },
  ]);
});

test.for([
  [{ ...ANA, name: " ana" }, "name", /Another student has this name/],
  [{ "Overall 2026": "2.0" }, "name", /name is missing/],
  [{ name: "Bao", grade: "3/4" }, "grade", /not a grade/],
  [{ name: "Bao", grade: "1", "Overall 2025": "2.0" }, "grade", /not yet in kindergarten in spring 2025/],
  [{ ...ANA, name: "Bao", began: "3" }, "began", /cannot have begun/],
])("%j is a fault of its cell", ([student, key, message]) => {
  expect(faultsIn(classOf([ANA, {}, student]))).toMatchObject([
    { student: 2, key, message: expect.stringMatching(message) },
  ]);
});

test.for(["7.9", "37", "3720", "3.4.", "37o", "372 373"])(
  "the reader's refusal of %s is traced to its cell",
  async (cell) => {
    const typed = classOf([
      { name: "Jun", grade: "2" },
      ANA,
      {},
      { ...ANA, name: "Bao", "Overall 2025": cell },
    ]);
    const { data } = await run({ task: "check", ...requestFor(typed) });
    expect(data.problems.map((problem) => faultOf(typed, problem))).toMatchObject([
      { student: 3, key: "Overall 2025" },
    ]);
  },
);

describe("levels alone", async () => {
  const scores = [
    [300, 335],
    [340, 372],
    [365, 401],
    [230, 280],
  ];
  const named = (cells) =>
    cells.map(([before, now], at) => ({
      name: `S${at}`,
      grade: "4",
      began: "K",
      "Overall 2025": `${before}`,
      "Overall 2026": `${now}`,
    }));
  const options = { exitRule: 4.8 };
  const byScore = Object.values(await resultsFor(named(scores), options));
  const levels = byScore.map(({ measures: { score } }) => [
    score.levelBefore.toFixed(1),
    score.level.toFixed(1),
  ]);
  const byLevel = Object.values(await resultsFor(named(levels), options));

  test("give the chances that their scores give, within the rounding of the list", () => {
    const chances = (students) =>
      students.flatMap(({ forecast, target }) => [
        target.chance,
        ...forecast.years.map(({ exitBy }) => exitBy.estimate),
      ]);
    const expected = chances(byScore);
    expect(Math.max(...chances(byLevel).map((chance, at) => Math.abs(chance - expected[at])))).toBeLessThan(
      0.05,
    );
    expect(Math.max(...expected) - Math.min(...expected)).toBeGreaterThan(0.5);
  });

  test("show their levels, and no score that the child was not given", () => {
    expect(byLevel.map(({ measures }) => measures.score)).toMatchObject(
      levels.map(([, level]) => ({ level: Number(level), score: null, pointsNeeded: null })),
    );
  });
});

test.for([
  ["massachusetts", ["literacy"], "Literacy 2026"],
  ["florida", ["reading"], "Reading 2026"],
])(
  "under the rule of %s, a class has chances, and a weak part lowers them",
  async ([exitRule, parts, key]) => {
    const student = (name, level) => ({ name, grade: "4", "Overall 2026": "3.8", [key]: level });
    const results = await resultsFor(
      [student("Even", "3.8"), student("Unknown", ""), student("Weak", "2.1")],
      { exitRule, parts },
    );
    const [even, unknown, weak] = Object.values(results).map(
      ({ forecast }) => forecast.years[0].exitBy.estimate,
    );
    expect(even).toBeGreaterThan(1.5 * weak);
    expect(unknown).toBeCloseTo(even, 1);
  },
);

test("in every WIDA state with a rule, one child's overall level alone gives chances", async () => {
  const lacking = [];
  const byRule = new Map(
    STATES.filter(({ test, rule }) => test === "wida" && rule).map((state) => [
      JSON.stringify(state.rule.routes),
      state,
    ]),
  );
  for (const { code, rule } of byRule.values()) {
    const parts = rule.routes.flatMap(({ conditions }) => conditions.flatMap(({ of }) => of));
    const { Ana } = await resultsFor([ANA], { state: code, parts });
    if (!(Ana.forecast?.years[0]?.exitBy.estimate > 0 && Ana.target?.chance > 0)) lacking.push(code);
  }
  expect(lacking).toEqual([]);
});

test("a child who has no earlier test typed is not taken to be new, unless the teacher says when they began", async () => {
  const students = [
    { ...ANA, grade: "2", "Overall 2025": "2.0" },
    { ...ANA, name: "Unsaid" },
    { ...ANA, name: "New", began: "2" },
  ];
  const { Unsaid, New } = await resultsFor(students, { state: "IL" });
  expect([Unsaid, New].map(({ target }) => target.isFirstLevelUnknown)).toEqual([true, false]);
});
