// Judges the default forecasts against what then happened, beside a baseline. It shares no code with Evidence.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../../web/app/run.ts";
import { switchesOf, world, write } from "./district.js";
import { csvFile } from "./rows.ts";

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function parseRows(text) {
  const [header, ...lines] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
}

/** `switches` are written as for the simulator's command, such as "dip=2023 attrition". */
export function district(seed, switches) {
  const folder = mkdtempSync(join(tmpdir(), "exitcast-district-"));
  const made = world(seed, switchesOf(switches.split(" ").filter(Boolean)));
  write(folder, made);
  const [tests, cuts, truth] = ["tests", "cuts", "truth"].map((name) =>
    parseRows(readFileSync(join(folder, `${name}.csv`), "utf8")),
  );
  rmSync(folder, { recursive: true });
  return { tests, cuts, truth, cutOf: made.cutOf, students: made.students };
}

export const filesOf = (tests, cuts) => ({
  results: [csvFile("tests.csv", tests)],
  cuts: cuts && csvFile("cuts.csv", cuts),
});

/** By student. */
export async function forecastsFrom(files, settings = {}) {
  const { data } = await run({ task: "forecast", files, settings });
  return Object.assign(new Map(Array.from(data.students, (one) => [one.student, one])), {
    notes: data.notes,
  });
}

const logistic = (x) => 1 / (1 + Math.exp(-x));
const gradeOf = ({ grade }) => Number(grade) || 0;

/** A logistic regression of the next test's outcome on a test's score and grade, by Newton steps on each in turn. */
export function lastScoreBaseline(tests, scoreOf) {
  const pairs = tests.flatMap((test, at) => {
    const next = tests[at + 1];
    return next?.student === test.student && next.exited !== "" ? [{ test, exit: Number(next.exited) }] : [];
  });
  const grades = [...new Set(pairs.map(({ test }) => gradeOf(test)))];
  const centres = new Map(
    grades.map((grade) => [
      grade,
      mean(pairs.filter(({ test }) => gradeOf(test) === grade).map(({ test }) => scoreOf(test))),
    ]),
  );
  const nearest = (test) =>
    grades.reduce((a, b) => (Math.abs(b - gradeOf(test)) < Math.abs(a - gradeOf(test)) ? b : a));
  const cases = pairs.map(({ test, exit }) => ({
    grade: gradeOf(test),
    x: scoreOf(test) - centres.get(gradeOf(test)),
    exit,
  }));
  const intercepts = [];
  for (const grade of grades) intercepts[grade] = 0;
  let slope = 0;
  const step = (own, termOf) => {
    let [gradient, curvature] = [0, 1];
    for (const one of own) {
      const chance = logistic(intercepts[one.grade] + slope * one.x);
      gradient += (one.exit - chance) * termOf(one);
      curvature += chance * (1 - chance) * termOf(one) ** 2;
    }
    return gradient / curvature;
  };
  const byGrade = grades.map((grade) => cases.filter((one) => one.grade === grade));
  for (let round = 0; round < 100; round++) {
    for (const own of byGrade) intercepts[own[0].grade] += step(own, () => 1);
    slope += step(cases, ({ x }) => x);
  }
  return (test) => logistic(intercepts[nearest(test)] + slope * (scoreOf(test) - centres.get(nearest(test))));
}

export const brierOf = (chances, outcomes) => mean(chances.map((chance, at) => (chance - outcomes[at]) ** 2));

export function aucOf(chances, outcomes) {
  const [exits, stays] = [1, 0].map((outcome) => chances.filter((_, at) => outcomes[at] === outcome));
  return mean(exits.map((exit) => mean(stays.map((stay) => (Math.sign(exit - stay) + 1) / 2))));
}

/** Gaps are the mean forecast less the share that exited. A forecast that ends at the top grade keeps its last chance. */
export async function judgeDistrict(seed, switches, { withCuts = true, settings = {} } = {}) {
  const { tests, cuts, truth, cutOf } = district(seed, switches);
  const forecasts = await forecastsFrom(filesOf(tests, withCuts ? cuts : undefined), settings);
  const scoreOf = (test) =>
    test.score
      ? Number(test.score)
      : Math.min(test.listening, test.speaking, test.reading, test.writing) - cutOf(gradeOf(test), 0);
  const baseline = lastScoreBaseline(tests, scoreOf);
  const lastTests = new Map(tests.map((test) => [test.student, test]));
  const judged = truth.filter(({ student }) => forecasts.get(student)?.exitBy.length > 0);
  const chancesBy = (years) =>
    judged.map(({ student }) => forecasts.get(student).exitBy.slice(0, years).at(-1));
  const outcomesBy = (years) => judged.map((one) => Number(one[`exit_by_${years}`]));
  const gapBy = (years) => mean(chancesBy(years)) - mean(outcomesBy(years));
  return {
    students: judged.length,
    withoutForecast: truth.length - judged.length,
    gap1: gapBy(1),
    gap3: gapBy(3),
    brier: brierOf(chancesBy(1), outcomesBy(1)),
    baselineBrier: brierOf(
      judged.map(({ student }) => baseline(lastTests.get(student))),
      outcomesBy(1),
    ),
    notes: forecasts.notes,
  };
}

/** Cuts the rows at each origin, and forecasts the next year in the file. Rows are in order of student and year. */
export async function judgePanel(rows, origins) {
  const results = [];
  for (const origin of origins) {
    const known = rows.filter(({ year }) => year <= origin);
    const forecasts = await forecastsFrom(filesOf(known));
    const baseline = lastScoreBaseline(known, ({ score }) => Number(score));
    const checked = rows.flatMap((test, at) => {
      const next = rows[at + 1];
      const isChecked =
        Number(test.year) === origin &&
        next?.student === test.student &&
        Number(next.year) === origin + 1 &&
        next.exited !== "";
      const chance = forecasts.get(test.student)?.exitBy[0];
      return isChecked && chance !== undefined
        ? [{ chance, baseline: baseline(test), exit: Number(next.exited) }]
        : [];
    });
    results.push({ origin, checked });
  }
  const figuresOf = (checked) => {
    const [chances, baselines, exits] = ["chance", "baseline", "exit"].map((name) =>
      checked.map((one) => one[name]),
    );
    return {
      students: checked.length,
      expected: mean(chances),
      exited: mean(exits),
      aucGain: aucOf(chances, exits) - aucOf(baselines, exits),
      brierRatio: brierOf(chances, exits) / brierOf(baselines, exits),
    };
  };
  return {
    byOrigin: results.map(({ origin, checked }) => ({ origin, ...figuresOf(checked) })),
    pooled: figuresOf(results.flatMap(({ checked }) => checked)),
  };
}

export async function savedModelOf(files, settings = {}) {
  const text = (await run({ task: "fit", files, settings })).saveModel();
  return { name: "model.json", bytes: new TextEncoder().encode(text) };
}
