// No number in a saved model follows one child: changing them moves it no more than it would a figure for ten.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../../../../web/app/run.ts";
import { filesOf, forecastsFrom, mean, parseRows } from "../../../worlds/judge.ts";

const POINTS = 100;

const difference = (a, b) => Math.abs(a - b);
/** Past 4, a chance of 2%, log odds all say "next to nobody". */
const clamped = (logOdds) => Math.max(-4, Math.min(4, logOdds));
const ratio = (a, b) => (a === b ? 1 : Math.max(a / b, b / a));

/** How a move is measured, and the most that it may be. */
const UNITS = {
  // One of ten moves their mean by a tenth.
  points: [difference, POINTS / 10],
  // From 0 of 10 to 1 of 10, with half a student added to either side.
  logOdds: [(a, b) => difference(clamped(a), clamped(b)), Math.log(1.5 / 9.5 / (0.5 / 10.5))],
  share: [difference, 1 / 10],
  // A surprise counts for 1 SD down and 2.5 up at most.
  sds: [difference, 3.5 / 10],
  scatter: [ratio, Math.SQRT2],
  // One of ten who moves by 3.3 SDs doubles their variance, and gives two unrelated measures a correlation of a half.
  correlation: [(a, b) => difference(Math.tanh(a), Math.tanh(b)), 1 / 2],
  variance: [ratio, 2],
  logSd: [difference, Math.log(2) / 2],
  fixed: [difference, 0],
};

/** The first that matches. A number that none does is a setting or a count, and must not move at all. */
const PATHS: [RegExp, keyof typeof UNITS][] = [
  [/^reference.*table\.(shifts|slopes|upperSlope|schoolShifts)|classLeads/, "sds"],
  [/^reference.*table\.scatters/, "scatter"],
  [/^reference.*(exitRates|common)/, "share"],
  [
    /(effects|otherSchools)\.2$|^draws\.(hazard|scoreTerm)|yearShifts|decision\.by|newcomerOdds|decisionEffect/,
    "logOdds",
  ],
  [
    /effects|otherSchools|^draws\.growth|scoreCentre|norms|transition\.by|[cC]ut$|typicalError|domainGaps/,
    "points",
  ],
  [/logSds|logScatter/, "logSd"],
  [/atanhPartialCorrelations/, "correlation"],
  [/[cC]ovariance\.(\d+)\.\1$|Variance$/, "variance"],
  [/[cC]ovariance/, "correlation"],
  [/^draws\.link/, "logOdds"],
  [/[wW]eight$|Share$|shares|rescaling/, "share"],
];

function numbersIn(value, path = []) {
  if (typeof value === "number") return [[path.join("."), value]];
  return Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, inner]) =>
    numbersIn(inner, [...path, key]),
  );
}

/** By path. Draws are a sample, so what they tell is their mean. */
function figuresIn(saved) {
  const asCorrelations = (square) =>
    square?.map((row, i) =>
      row.map((value, j) => (i === j ? value : Math.atanh(value / Math.sqrt(square[i][i] * square[j][j])))),
    );
  const { combined } = saved;
  if (combined) combined.growthCovariance = asCorrelations(combined.growthCovariance);
  if (combined?.decision) combined.decision.covariance = asCorrelations(combined.decision.covariance);
  // A link is in log odds for each point of a student's own effect, and their SD is its unit.
  for (const draw of saved.draws)
    draw.link = draw.link.map((link, at) => link * Math.exp(draw.student.logSds[at]));
  const draws = new Map();
  for (const [path, value] of numbersIn(saved)) {
    const pooled = path.replace(/\b(draws|effects|otherSchools|yearShifts)\.\d+/, "$1");
    draws.set(pooled, [...(draws.get(pooled) ?? []), value]);
  }
  return new Map([...draws].map(([path, values]) => [path, mean(values)]));
}

const read = (file) =>
  parseRows(readFileSync(new URL(`../../io/cases/${file}.csv`, import.meta.url), "utf8"));
const cuts = read("lone-grade-9-cuts");
// Staff depart from the rule at every eighth last test. Under an exact rule log odds are all but infinite, and have no unit.
const district = read("lone-grade-9").map((row, at, rows) =>
  rows[at + 1]?.student !== row.student && row.student !== "LONE" && at % 8 === 0
    ? { ...row, exited: 1 - Number(row.exited) }
    : row,
);
const newcomers = district.filter(
  ({ student, year, grade }) => student !== "LONE" && (year !== "2021" || grade === "K"),
);
const lone = district.find(({ student }) => student === "LONE");

const CASES = {
  "is alone in their grade": district,
  "alone is first seen part-way": [...newcomers, { ...lone, year: 2021, grade: 3, score: 340 }],
  "alone stayed on after meeting the rule": [
    ...district.filter((row) => row !== lone),
    { ...lone, year: 2024, grade: 3, score: 380 },
    { ...lone, year: 2025, grade: 4, score: 400 },
  ],
};

async function saved(rows, { test, ...model }) {
  const settings = { test, coverage: { firstYear: 2021 }, model: { method: "laplace", ...model } };
  return JSON.parse((await run({ task: "fit", files: filesOf(rows, cuts), settings })).saveModel());
}

test.for(
  Object.keys(CASES).flatMap((name) => [
    [name, {}],
    [name, { model: "m5" }],
    [name, { test: "wida" }],
  ]),
)("no number follows a child who %s, with %j", async ([name, choices]) => {
  const last = CASES[name].findLast(({ student }) => student === "LONE");
  const figuresWith = async (change) =>
    figuresIn(
      await saved(
        CASES[name].map((row) => (row === last ? { ...row, ...change(row) } : row)),
        choices,
      ),
    );
  const before = await figuresWith(({ score }) => ({ score: Number(score) - POINTS / 2 }));
  expect(before.has("reference.ownWeight")).toBe(choices.test === "wida");
  for (const change of [
    ({ score }) => ({ score: Number(score) + POINTS / 2 }),
    ({ score }) => ({ score: Number(score) - POINTS / 2, exited: 1 }),
  ]) {
    const after = await figuresWith(change);
    expect([...after.keys()]).toEqual([...before.keys()]);
    const followers = [...after].flatMap(([path, value]) => {
      const unit = PATHS.find(([pattern]) => pattern.test(path))?.[1] ?? "fixed";
      const [moveOf, most] = UNITS[unit];
      return moveOf(before.get(path), value) <= most
        ? []
        : `${path} (${unit}): ${before.get(path)} to ${value}`;
    });
    expect(followers).toEqual([]);
  }
});

test.for([
  ["a product of two large groups", "time + odd + early + odd:early"],
  ["a measure that is zero for nearly all", "time + visits"],
])("a term of the user's that rests on a few students is fitted, and not saved: %s", async ([, growth]) => {
  const rows = newcomers.map((row) => {
    const id = Number(row.student.slice(1));
    return { ...row, odd: id % 2, early: Number(id % 4 === 0 || id % 200 === 1), visits: id % 100 ? 0 : id };
  });
  await expect(saved(rows, { growth })).rejects.toThrow(
    /(odd:early|visits)" rests on fewer than 10 students/,
  );
});

test("a child who informs no estimate is still forecast from their own scores", async () => {
  const chanceAt = async (score) => {
    const rows = [
      ...newcomers,
      ...[2021, 2025].map((year) => ({ ...lone, year, grade: year - 2018, score })),
    ];
    const forecasts = await forecastsFrom(filesOf(rows, cuts), { coverage: { firstYear: 2021 } });
    return forecasts.get("LONE").exitBy[0];
  };
  expect(await chanceAt(395)).toBeGreaterThan((await chanceAt(340)) + 0.1);
});
