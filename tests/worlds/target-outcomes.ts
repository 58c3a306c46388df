// Targets for a simulated WIDA district, beside what its students reach next spring.

import { run } from "../../web/app/run.ts";
import { mean } from "./judge.ts";
import { widaDistrict } from "./wida.js";
import { filesOf } from "./wida-outcomes.ts";

/** Shares are in percent. */
export async function targetsOfDistrict(seed, switches) {
  const district = widaDistrict(seed, switches);
  const { data } = await run({
    task: "targets",
    files: { results: filesOf(district) },
    settings: { target: "steps" },
  });
  const next = new Map(district.students.map(({ id, tests }) => [id, tests.at(-1).results.Overall]));
  const judged = [...data.students]
    .filter(({ chance }) => chance !== null)
    .map((own) => ({
      ...own,
      reached: next.get(own.student),
      met: next.get(own.student).level >= own.targetLevel,
    }));
  const actualIn = (school) =>
    mean(judged.filter((own) => school === null || own.school === school).map(({ met }) => met));
  const [all, ...schools] = data.schools;
  const actual = actualIn(null);
  return {
    students: judged.length,
    expected: 100 * all.expected.share.estimate,
    actual: 100 * actual,
    schoolsInRange: mean(
      schools.map(
        ({ school, expected: { share } }) => actualIn(school) >= share.low && actualIn(school) <= share.high,
      ),
    ),
    scoreDisagrees: judged.filter(({ reached, targetScore, met }) => reached.score >= targetScore !== met)
      .length,
    brier: mean(judged.map(({ chance, met }) => (chance - met) ** 2)),
    brierOfShare: actual * (1 - actual),
  };
}
