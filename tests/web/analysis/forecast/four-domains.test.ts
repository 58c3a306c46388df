import { describe, expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { fitCohort } from "../../../../web/analysis/fit/fit.ts";
import { stepsOf } from "../../../../web/analysis/rules/exit-rule.ts";
import { resolveStandard } from "../../../../web/analysis/rules/resolve.ts";
import { compareRules } from "../../../../web/analysis/students/compare-rules.ts";
import { InputError } from "../../../../web/base/problem.ts";
import { DOMAINS } from "../../../../web/cohort/cohort.ts";
import { EVEN_COMPOSITE } from "../../../../web/standards/what-if.ts";
import { BUILT_IN_ROWS } from "../../standards/helpers.ts";
import { studentsIn } from "../../student-tables.ts";
import {
  analyseCohort,
  analyseRows,
  chancesOf,
  cohortOf,
  cutsOf,
  distanceFromBestPossible,
  engine,
  estimatesOf,
  fitRows,
  forecastRows,
  forecastsOf,
  largestGap,
  mean,
  readDistrict,
  simulatedRows,
  without,
} from "../helpers.ts";

const district = without(simulatedRows({ design: "district", students: 3000, schools: 12 }), "exited");
const before2026 = district.filter(({ year }) => year < 2026);
const small = district.filter(({ student }) => student < "S0400");

// Level 4 begins at 549, 593, 584 and 613 in grade 1.
const newcomer = (student, scores) => ({ ...small[0], student, year: 2026, grade: 1, ...scores });
const READING_BEHIND = { listening: 600, speaking: 640, reading: 520, writing: 650 };

describe("last year's forecasts, against what the simulator then did", async () => {
  const analysis = analyseCohort(engine, cohortOf(before2026), null, {});
  const later = new Map(
    studentsIn((await analyseRows(district.filter(({ year }) => year === 2026))).report).map(
      ({ id, status, measures }) => [id, { status, domains: measures }],
    ),
  );
  const checked = studentsIn(analysis.report).flatMap(({ id, forecast }, index) =>
    forecast?.years.length && later.has(id) ? [{ index, forecast, profile: later.get(id) }] : [],
  );
  const scored = checked.flatMap(({ profile, ...rest }) =>
    DOMAINS.flatMap((domain, position) =>
      profile.domains[domain].level ? [{ ...rest, domain, position, ...profile.domains[domain] }] : [],
    ),
  );

  // With about 700 students, these shares have standard errors of .01 to .015.
  test("the chances of Proficient, and of level 4 in a domain, are right on average", () => {
    expect(checked.length).toBeGreaterThan(600);
    const surprise = checked.map(
      ({ forecast, profile }) => Number(profile.status === "Proficient") - forecast.years[0].exitBy.estimate,
    );
    expect(Math.abs(mean(surprise))).toBeLessThan(0.035);
    expect(
      Math.abs(
        mean(
          scored.map(({ forecast, domain, level }) => Number(level >= 4) - forecast.domains[domain].chance),
        ),
      ),
    ).toBeLessThan(0.04);
  });

  test("the domain in the way falls short more often than the others", () => {
    const short = (inTheWay) =>
      mean(
        scored
          .filter(({ forecast, domain }) => (forecast.inTheWay === domain) === inTheWay)
          .map(({ level }) => Number(level < 4)),
      );
    expect(short(true)).toBeGreaterThan(short(false) + 0.2);
  });
});

test("the domain in the way is named, with the points needed beside the gain expected", () => {
  const [forecast] = forecastRows([newcomer("A", READING_BEHIND), ...small]);
  expect(forecast).toMatchObject({
    inTheWay: "reading",
    domains: { reading: { pointsNeeded: 64 }, listening: { pointsNeeded: 0 } },
  });
  expect(forecast.domains.reading.expectedGain).toBeGreaterThan(20);
  expect(forecast.years[0].meetsRuleBy).toBeCloseTo(forecast.years[0].exitBy.estimate, 9);
  expect(forecast.years[0].exitBy.estimate).toBeLessThan(forecast.domains.reading.chance);
});

test("an exempt domain is waived, and one that was not attempted is not", () => {
  const low = { listening: 520, speaking: 590, reading: 600, writing: 640 };
  const [exempt, skipped] = forecastRows([
    newcomer("A", { ...low, speaking: "E" }),
    newcomer("B", { ...low, speaking: "N" }),
    ...small,
  ]);
  expect(exempt.domains.speaking).toBeNull();
  expect(skipped.domains.speaking).toMatchObject({ chance: expect.any(Number), pointsNeeded: null });
  expect(exempt.years[0].exitBy.estimate).toBeGreaterThan(skipped.years[0].exitBy.estimate + 0.02);
});

test("forecasts stop at a grade whose cuts are unknown, and say so", () => {
  const [forecast] = forecastRows([newcomer("A", READING_BEHIND), ...small]);
  expect(forecast.years.map(({ grade }) => grade)).toEqual([2, 3, 4]);
  expect(forecast).toMatchObject({ reason: null, stopReason: "The cut scores for grade 5 are not known." });
});

test("domains on another scale, with their cuts, give the same forecasts", () => {
  const rescale = (score) => (typeof score === "number" ? 10 * score - 5000 : score);
  const rows = small.map((row) => ({
    ...row,
    ...Object.fromEntries(DOMAINS.map((domain) => [domain, rescale(row[domain])])),
  }));
  const cuts = cutsOf(
    BUILT_IN_ROWS.map(({ grade, domain, lowestScores }) => ({
      grade,
      domain,
      ...Object.fromEntries(lowestScores.map((cut, index) => [`level${index + 2}`, rescale(cut)])),
    })),
  );
  expect(largestGap(chancesOf(forecastRows(rows, cuts)), chancesOf(forecastRows(small)))).toBeLessThan(1e-3);
});

test("grades where only some domains' cuts are known do not stop the fit, and get no curves in the rest", () => {
  // Grade 5 has a sourced cut in listening alone, and grade 6 in reading.
  const later = small
    .filter(({ grade, year }) => grade === "4" && year < 2025)
    .flatMap((row) => [1, 2].map((years) => ({ ...row, grade: 4 + years, year: row.year + years })));
  const analysis = analyseCohort(engine, cohortOf([...small, ...later]), null, {});
  expect(analysis.report.fit.converged).toBe(true);
  const chances = studentsIn(analysis.report).flatMap(({ forecast }) => forecast ?? []);
  expect(chancesOf(chances)).toHaveLength(chancesOf(forecastRows(small)).length);
  const { points } = analysis.student(studentsIn(analysis.report).findIndex(({ grade }) => grade === 6));
  expect(points.at(-1).scores.map(({ fitted }) => fitted !== null)).toEqual([false, false, true, false]);
});

test("a run repeats exactly", () => {
  expect(forecastRows(small)).toEqual(forecastRows(small));
});

test("a score with a large standard error counts for less", () => {
  const measured = (row, error) => ({
    ...row,
    ...Object.fromEntries(DOMAINS.map((domain) => [`${domain}_se`, error])),
  });
  const high = { listening: 620, speaking: 660, reading: 583, writing: 680 };
  const analysis = analyseCohort(
    engine,
    cohortOf([
      measured(newcomer("A", high), 10),
      measured(newcomer("B", high), 80),
      ...small.map((row) => measured(row, 12)),
    ]),
    null,
    {},
  );
  const [precise, vague] = studentsIn(analysis.report).map(
    ({ forecast }) => forecast?.years[0]?.exitBy.estimate,
  );
  expect(precise).toBeGreaterThan(vague + 0.1);
  // One point under the cut, with a standard error of 10, is Phi(-.05).
  const {
    summary,
    points: [{ chances }],
  } = analysis.student(0);
  expect(summary.status).toBe("Progressing");
  expect(chances.status.Proficient).toBeCloseTo(0.48, 2);
});

test("staff who hold some students back are measured through the hazard", () => {
  // Those who meet the rule are recorded as exiting in odd-numbered cases only.
  const rows = simulatedRows({ design: "district", students: 1200 }).map((row) => ({
    ...row,
    exited: row.exited * (Number(row.student.slice(1)) % 2),
  }));
  const springs = forecastRows(rows).flatMap(({ years }) => years.slice(0, 1));
  const share =
    mean(springs.map(({ exitBy }) => exitBy.estimate)) / mean(springs.map(({ meetsRuleBy }) => meetsRuleBy));
  expect(Math.abs(share - 0.5)).toBeLessThan(0.12);
});

describe("a composite", () => {
  const pair = [
    newcomer("A", READING_BEHIND),
    newcomer("B", { listening: 549, speaking: 593, reading: 584, writing: 613 }),
  ];
  const compare = (composite) =>
    compareRules(
      engine,
      observe(engine, cohortOf([...pair, newcomer("C", { ...READING_BEHIND, reading: "E" })])),
      composite,
    );

  // A is 51, 47, -64 and 37 points from level 4, and at level 3 in reading. B is on every cut. C is A, exempt from reading.
  test.each([
    [
      {},
      {
        both: 2,
        compositeOnly: 1,
        undecided: 0,
        differing: [{ student: "A", profile: "5-5-3-5", exitsUnder: "composite" }],
      },
    ],
    [{ cut: 17.75 }, { profileOnly: 1, compositeOnly: 1 }],
    [{ cut: 17.8 }, { profileOnly: 1, neither: 1 }],
    [{ minimumLevel: 4 }, { both: 2, neither: 1, differing: [] }],
    [{ weights: { listening: 1, speaking: 0, reading: 1, writing: 0 } }, { both: 2, neither: 1 }],
  ])("is compared with the profile rule under %j", (change, expected) => {
    expect(compare({ ...EVEN_COMPOSITE, ...change })).toMatchObject(expected);
  });

  test("leaves past tests, and who is current, to the profile rule", () => {
    const cohort = cohortOf(pair);
    const [real, supposed] = [undefined, EVEN_COMPOSITE].map((composite) =>
      observe(engine, resolveStandard(cohort, null, { composite }).cohort),
    );
    expect([...supposed.metRule]).toEqual([0, 1]);
    expect(supposed.enrollment.standing).toEqual(real.enrollment.standing);
  });

  test("needs weights that make sense", () => {
    expect(() =>
      compare({ ...EVEN_COMPOSITE, weights: { listening: -1, speaking: 1, reading: 1, writing: 1 } }),
    ).toThrow(InputError);
  });

  test("is easier to meet than the profile rule, until its minimums are the same", () => {
    const cohort = cohortOf([newcomer("A", { ...READING_BEHIND, reading: 450, writing: 600 }), ...small]);
    const chanceUnder = (composite) =>
      chancesOf(
        forecastsOf(fitCohort(engine, resolveStandard(cohort, null, { composite }).cohort, {}), 1),
      )[0];
    const byProfile = chanceUnder(undefined);
    expect(chanceUnder(EVEN_COMPOSITE)).toBeGreaterThan(byProfile + 0.1);
    expect(chanceUnder({ ...EVEN_COMPOSITE, minimumLevel: 4 })).toBeCloseTo(byProfile, 2);
  });
});

describe("two scores", () => {
  const rows = simulatedRows({ exit: "hazard", students: 400 }).map((row, index) => ({
    ...row,
    score2: Math.round(8 * row.score + 20 * Math.sin(index * 78.233)),
  }));
  const cutsWith = (cut2) => cutsOf([3, 4, 5, 6, 7].map((grade) => ({ grade, cut: 68, cut2 })));

  test("must both reach their cuts", () => {
    const first = (cut2) =>
      forecastRows(
        [{ ...rows[0], student: "A", grade: 3, score: 66, score2: 520 }, ...rows].map(
          ({ exited: _, ...row }) => row,
        ),
        cutsWith(cut2),
      )[0];
    expect(first(400).years[0].exitBy.estimate).toBeGreaterThan(first(570).years[0].exitBy.estimate + 0.2);
  });

  test("need only the first in a grade whose second cut is empty", () => {
    const chances = (cut2) =>
      chancesOf(
        forecastRows(
          without([{ ...rows[0], student: "A", grade: 3, score: 66, score2: 520 }, ...rows], "exited"),
          cutsOf([3, 4, 5, 6, 7].map((grade) => ({ grade, cut: 68, cut2: grade < 5 ? cut2 : 570 }))),
        ).slice(0, 1),
      );
    // Every score passes a cut of 1.
    const expected = chances(1);
    expect(expected).toHaveLength(4);
    expect(chances("")).toEqual(expected.map((chance) => expect.closeTo(chance, 2)));
  });

  test("serve an event that follows no rule", () => {
    const { summary } = fitRows(rows, null, { model: "m4" });
    expect(summary.converged).toBe(true);
    expect(estimatesOf(summary)["cor.student[score.intercept,score2.intercept]"]).toBeGreaterThan(0.8);
  });
});

test("scores in tenths have steps of a tenth", () => {
  expect(stepsOf(Float64Array.of(66.9, Number.NaN, 55.3, 67, 67))).toEqual({
    origin: 55.3,
    step: expect.closeTo(0.1, 9),
  });
});

test("the reference district is within .027 of the best possible forecast", { tags: ["long"] }, () => {
  const { cohort } = readDistrict();
  const students = forecastsOf(fitCohort(engine, cohort, {}), 1);
  const { rootMeanSquare, bias } = distanceFromBestPossible(students);
  expect(rootMeanSquare).toBeLessThan(0.027);
  expect(Math.abs(bias)).toBeLessThan(0.01);
});
