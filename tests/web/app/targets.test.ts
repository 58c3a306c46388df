import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { loadEngine } from "../../../web/engine/engine.ts";
import { matrixOf } from "../../../web/engine/matrices.ts";
import { targetsOfDistrict } from "../../worlds/target-outcomes.ts";

const file = (name, ...lines) => ({ name, bytes: new TextEncoder().encode(`${lines.join("\n")}\n`) });

async function targetsOf(results, settings, files = {}) {
  const { data } = await run({ task: "targets", files: { results, ...files }, settings });
  return { ...data, byId: Object.fromEntries([...data.students].map((own) => [own.student, own])) };
}

describe("equal steps", () => {
  // Each began at level 1.2 in kindergarten, and has had so many tests by spring 2024.
  const levels = [1.2, 2.0, 2.7, 3.5, 4.2, 4.9];
  const rows = levels.flatMap((_, last) =>
    levels
      .slice(0, last + 1)
      .map((level, grade) => `after${last + 1},${grade},${2024 - last + grade},${200 + 30 * grade},${level}`),
  );
  const results = [file("class.csv", "student,grade,year,score,level", ...rows)];
  const settings = { test: "wida", exitRule: 5, target: "steps" };

  test("give the example of S.D. Admin. R. 24:55:05, appendix D", async () => {
    const { byId, schools } = await targetsOf(results, settings);
    const students = Object.values(byId);
    expect(students.map(({ targetLevel }) => targetLevel)).toEqual([2.0, 2.8, 3.5, 4.3, 5.0, 5.0]);
    expect(students.map(({ metLast }) => metLast)).toEqual([null, true, false, true, false, false]);
    expect(students.every(({ chance, year }) => chance > 0 && year === 2025)).toBe(true);
    expect(schools[0].past.at(-1)).toEqual({ year: 2024, students: 5, met: 2, share: 0.4 });
  });

  test("take the years that are asked for", async () => {
    const { byId } = await targetsOf(results, { ...settings, targetYears: 2 });
    expect([byId.after1.targetLevel, byId.after2.targetLevel]).toEqual([3.1, 5]);
  });

  test("give way to the state's own targets, as levels or as scores", async () => {
    const given = file(
      "state.csv",
      "Student ID,Year,Target Level,Target Score",
      "after2,2024,,231",
      "after2,2025,Level 3,",
      "after3,,,333",
      "nobody,2025,2,",
      "Total,,5,1564",
    );
    const { byId } = await targetsOf([...results, given], { ...settings, target: undefined });
    expect(byId.after2).toMatchObject({ targetLevel: 3, metLast: false });
    expect(byId.after3).toMatchObject({ targetScore: 333, metLast: null });
    expect(byId.after1).toMatchObject({ targetLevel: null, reason: expect.stringContaining("has none") });
    const bad = file("state.csv", "student,target level", "after1,2", "after2,seven");
    await expect(targetsOf(results, { ...settings, target: "file" }, { targets: bad })).rejects.toThrow(
      /row 3, column "target level".*"seven"/,
    );
  });

  test.for(["Teacher", "Teacher,EL Entry Date"])(
    "give way to a class list with targets and %s",
    async (headers) => {
      const rest = headers.includes("Entry") ? "Rivera,9/1/2020" : "Rivera";
      const list = file(
        "list.csv",
        `Student ID,Target,${headers}`,
        `after2,3.3,${rest}`,
        `after3,3.9,${rest.replace("Rivera", "Chen")}`,
      );
      const where = { Teacher: "Rivera" };
      const { students } = await targetsOf([...results, list], { ...settings, target: undefined, where });
      expect([...students]).toMatchObject([{ student: "after2", targetLevel: 3.3 }]);
    },
  );

  test("stay beside a class list whose targets are goals in words", async () => {
    const list = file("list.csv", "Student ID,Teacher,Target", "after2,Rivera,Read aloud daily");
    const { byId } = await targetsOf([...results, list], { ...settings, target: undefined });
    expect(byId.after2.targetLevel).toBe(2.8);
  });

  test.for([
    ["target score", ["4.5", "-5", "9999"]],
    ["target level", ["0", "6.1", "350"]],
  ])("every impossible %s is refused", async ([header, cells]) => {
    const targets = file(
      "state.csv",
      `student,${header}`,
      ...cells.map((cell, at) => `after${at + 1},${cell}`),
    );
    await expect(targetsOf(results, { ...settings, target: "file" }, { targets })).rejects.toMatchObject({
      problems: [2, 3, 4].map((row) => ({ row, column: header })),
    });
  });

  test("a rule for another kind of test is refused", async () => {
    await expect(targetsOf(results, { ...settings, target: "louisiana" })).rejects.toThrow(
      "That rule is for ELPA21",
    );
  });
});

test("California's target is the next band, split at the published score", async () => {
  // Levels 2, 3 and 4 begin at 1448, 1488 and 1535 in grade 3, and at 1459, 1499 and 1549 in grade 4.
  const rows = [
    "one,3,2024,1400",
    "low,3,2024,1467",
    "high,3,2024,1468",
    "top,3,2024,1534",
    "high,2,2023,1430",
  ];
  const { byId, notes } = await targetsOf([file("class.csv", "student,grade,year,score", ...rows)], {
    test: "elpac",
    target: "elpi",
  });
  expect(["one", "low", "high", "top"].map((id) => [byId[id].targetLevel, byId[id].targetScore])).toEqual([
    ["2L", 1459],
    ["2H", 1479],
    ["3L", 1499],
    ["4", 1549],
  ]);
  expect(byId.high.metLast).toBe(true);
  expect(notes.join()).toContain("one secondary source");
});

test("Louisiana's table counts from the first band, for entry up to grade 5", async () => {
  const row = (id, grade, year, levels) =>
    [id, grade, year, ...[...levels].map((level) => 400 + 50 * level), ...levels].join();
  const domains = ["listening", "speaking", "reading", "writing"];
  const results = file(
    "class.csv",
    ["student,grade,year", ...domains, ...domains.map((domain) => `${domain} level`)].join(),
    ...[
      row("E", 2, 2023, "1221"),
      row("E", 3, 2024, "3221"),
      row("P1", 3, 2024, "4331"),
      row("P2", 3, 2024, "3222"),
      row("P3", 3, 2024, "3444"),
      row("late", 7, 2024, "1111"),
    ],
  );
  const { byId } = await targetsOf([results], { target: "louisiana" });
  expect(["E", "P1", "P2", "P3", "late"].map((id) => byId[id].targetLevel)).toEqual([
    "P2",
    "P2",
    "P3",
    "Proficient",
    null,
  ]);
  expect(byId.E.metLast).toBe(true);
  expect(byId.late.reason).toContain("after grade 5");
});

test("in a WIDA district the expected share is within 4 points of the actual one", async () => {
  const result = await targetsOfDistrict(1, { entrants: 200 });
  expect(Math.abs(result.expected - result.actual)).toBeLessThan(4);
  expect(result.scoreDisagrees).toBe(0);
  expect(result.brier).toBeLessThan(0.7 * result.brierOfShare);
}, 60_000);

describe("the engine", () => {
  const filled = (value) => matrixOf(1, 3, () => value);
  const scores = { means: filled(0), sds: filled(2) };

  test("gives the orthant chance of three normals, and back its correlation", async () => {
    const engine = await loadEngine();
    // Sheppard's formula, which is exact.
    const orthant = 1 / 8 + (3 * Math.asin(0.6)) / (4 * Math.PI);
    expect(
      engine.chancesWithin({
        scores,
        low: filled(0),
        high: filled(Infinity),
        correlations: Float64Array.of(0.6),
      })[0],
    ).toBeCloseTo(orthant, 5);
  });

  test("widens a school's range by the year, which does not cancel between schools", async () => {
    const engine = await loadEngine();
    const students = {
      chances: new Float64Array(4000).fill(0.5),
      school: new Int32Array(4000).map((_, at) => at % 4),
      schools: 4,
    };
    const reach = (shared, group) => {
      const { estimate, high } = engine.expectedSuccesses({ ...students, shared });
      return high[group] - estimate[group];
    };
    // Two such outcomes with latent correlation r have covariance asin(r) / 2π. The normal range is good to 5%.
    const expected = (size, pairs, r) =>
      1.2816 * Math.sqrt(size / 4 + (pairs * Math.asin(r)) / (2 * Math.PI));
    expect(reach({ year: 0, school: 0 }, 0) / expected(1000, 0, 0)).toBeCloseTo(1, 2);
    expect(reach({ year: 0.02, school: 0 }, 4) / expected(4000, 4000 * 3999, 0.02)).toBeCloseTo(1, 1);
    expect(reach({ year: 0, school: 0.02 }, 4) / expected(4000, 4000 * 999, 0.02)).toBeCloseTo(1, 1);
  });
});
