// The truth is the simulated abilities. Reliability is 1 - 12 x the mean squared error of percentiles on 0 to 1.
// The tolerances are for sampling error in both figures, and are wider for a small group or a prior that does not fit.
import { expect, test } from "vitest";
import { scoresCsv } from "../../../../web/analysis/irt/exports.ts";
import { run } from "../../../../web/app/index.ts";
import { DOMAINS } from "../../../../web/cohort/cohort.ts";
import { file } from "../../io/helpers.ts";
import { csv, mean, normalCdf, rms, scored, simulated } from "./helpers.ts";

const ACROSS_DOMAINS = 0.75;
const ACROSS_YEARS = 0.8;

/** Abilities whose correlations are the product of those across domains and across years. */
function abilitiesOf(dimensions, students) {
  const [before, fresh] = [1, 2].map(
    (seed) => simulated({ dimensions, itemsEach: 1, students, correlation: ACROSS_DOMAINS, seed }).abilities,
  );
  const spread = Math.sqrt(1 - ACROSS_YEARS ** 2);
  const now = before.map((row, s) => row.map((ability, d) => ACROSS_YEARS * ability + spread * fresh[s][d]));
  return { before, now, fresh };
}

let state = 1;
const uniform = () => {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
};

/** A year's `scores.csv`, from right-or-wrong items whose parameters are known. */
function scoresFile(dimensions, abilities, year, { itemsEach = 20, sd = 1, shift = 0 }) {
  const items = dimensions.flatMap((_, d) =>
    Array.from({ length: itemsEach }, (_, at) => ({
      name: `q${d}_${at}`,
      d,
      intercept: 5 * (at / (itemsEach - 1) - 0.5),
    })),
  );
  const answers = abilities.map((own, s) => [
    `s${s}`,
    ...items.map(({ d, intercept }) =>
      // A few students skip a whole domain.
      d === 1 && s % 50 === 0
        ? ""
        : Number(uniform() < 1 / (1 + Math.exp(-1.5 * (sd * own[d] + shift) - intercept))),
    ),
  ]);
  const table = items.map(({ name, d, intercept }) => [
    name,
    ...dimensions.map((_, at) => (at === d ? 1.5 : 0)),
    intercept,
  ]);
  const scores = scored(
    csv([["student", ...items.map(({ name }) => name)], ...answers]),
    csv([["item", ...dimensions, "d1"], ...table], "items.csv"),
    { year, grade: year - 2021 },
  );
  return { name: `scores-${year}.csv`, bytes: new TextEncoder().encode(scoresCsv(scores)) };
}

test.for([
  ["four domains", DOMAINS, 2000, {}, 0.04],
  ["four short domains", DOMAINS, 2000, { itemsEach: 8 }, 0.04],
  ["four domains, in a group too small to model them together", DOMAINS, 400, {}, 0.08],
  [
    "four domains, of students who are abler and more alike than the items' own",
    DOMAINS,
    2000,
    { sd: 0.8, shift: 0.3 },
    0.06,
  ],
  ["one score", ["ability"], 2000, {}, 0.04],
])(
  "the reliability of percentiles from Exitcast's own scores is true, for %s",
  { tags: ["long"] },
  async ([_, dimensions, students, design, tolerance]) => {
    const { before, now, fresh } = abilitiesOf([...dimensions], students);
    const results = [before, now].map((abilities, at) =>
      scoresFile(dimensions, abilities, 2024 + at, design),
    );
    const { data } = (await run({ task: "sgp", files: { results } })).output;
    const sdOfMean = Math.sqrt(ACROSS_DOMAINS + (1 - ACROSS_DOMAINS) / dimensions.length);
    expect(data.domains).toHaveLength(dimensions.length > 1 ? 4 : 0);
    for (const { measure, reliability, students: found } of [data, ...data.domains]) {
      const residual = (own) => own[DOMAINS.indexOf(measure)] ?? mean(own) / sdOfMean;
      const errors = found
        .filter(({ sgp }) => sgp !== null)
        .map(({ student, sgp }) => sgp / 100 - normalCdf(residual(fresh[Number(student.slice(1))])));
      expect(errors.length).toBeGreaterThan(0.97 * students);
      expect.soft(Math.abs(reliability - (1 - 12 * rms(errors) ** 2)), measure).toBeLessThan(tolerance);
    }
  },
);

test("Exitcast's own scores are not mixed with others", async () => {
  const results = [
    file(["student,year,grade,score,score_se,answered", "a,2024,3,500,20,30"], "own.csv"),
    file(["student,year,grade,score,score_se", "a,2025,4,520,20"], "vendor.csv"),
  ];
  await expect(run({ task: "sgp", files: { results } })).rejects.toThrow(
    /vendor\.csv: own\.csv holds scores that/,
  );
});
