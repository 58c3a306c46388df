// Exitcast's forecasts for a simulated Texas district, beside what the simulator knows.

import { run } from "../../web/app/run.ts";
import { filesOf, texasDistrict } from "./telpas.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function targetsIn(files, settings) {
  const { data } = await run({ task: "targets", files, settings });
  return new Map([...data.students].map((own) => [own.student, own]));
}

/** Shares are of the students who have a chance. `byGroup` gives the same for each last rating, and for the youngest. */
export async function judgeTexas(seed, switches, { twoDomains = false } = {}) {
  const district = texasDistrict(seed, switches);
  const files = { results: filesOf(district) };
  const { data } = await run({ task: "forecast", files });
  const forecasts = new Map([...data.students].map((own) => [own.student, own]));
  const targets = await targetsIn(files, {});
  const others = twoDomains ? await targetsIn(files, { target: "two-domains" }) : null;
  const students = district.truth.map((truth) => ({
    truth,
    target: targets.get(truth.id)?.targetLevel,
    advancedHigh: forecasts.get(truth.id)?.meetsRuleBy[0],
    progress: targets.get(truth.id)?.chance,
    twoDomains: others?.get(truth.id)?.chance,
  }));
  const compare = (some, key) => {
    const known = some.filter((own) => typeof own[key] === "number");
    const [expected, actual] = [
      mean(known.map((own) => own[key])),
      mean(known.map(({ truth }) => truth[key])),
    ];
    const errorOf = (guess) => Math.sqrt(mean(known.map((own) => (guess(own) - own.truth[key]) ** 2)));
    // The baseline is told the true share among those with the same last rating.
    const byRating = [1, 2, 3].map((rating) =>
      mean(known.filter(({ truth }) => truth.rating === rating).map(({ truth }) => truth[key])),
    );
    return {
      expected,
      actual,
      gap: expected - actual,
      error: errorOf((own) => own[key]),
      baseline: errorOf(({ truth }) => byRating[truth.rating - 1]),
    };
  };
  const sharesOf = (some) =>
    Object.fromEntries(["advancedHigh", "progress", "twoDomains"].map((key) => [key, compare(some, key)]));
  return {
    students: students.length,
    listed: forecasts.size,
    withForecast: mean(
      students.map(({ advancedHigh, progress }) =>
        Number(typeof advancedHigh === "number" && typeof progress === "number"),
      ),
    ),
    wrongTargets: students.filter(({ target, truth }) => target !== truth.rating + 1).length,
    ...sharesOf(students),
    byGroup: {
      ...Object.fromEntries(
        [1, 2, 3].map((rating) => [
          `rating ${rating}`,
          sharesOf(students.filter(({ truth }) => truth.rating === rating)),
        ]),
      ),
      ...Object.fromEntries(
        [1, 2].map((grade) => [
          `grade ${grade}`,
          sharesOf(students.filter(({ truth }) => truth.grade === grade)),
        ]),
      ),
    },
  };
}
