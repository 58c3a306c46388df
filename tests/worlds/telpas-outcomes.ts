// Exitcast's forecasts for a simulated Texas district, beside what the simulator knows.

import { run } from "../../web/app/run.ts";
import { generator } from "./district.js";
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

/** A reading test for grades 3 and up, which follows the English ratings loosely. Its scales and pass marks are invented. */
export function secondTestOf({ o, students }, years = [o.last]) {
  const { normal } = generator(7);
  const talent = new Map(students.map(({ id }) => [id, 0.4 * normal()]));
  const sit = (student, { grade, ratings }) => {
    const standing = mean(ratings.filter(Boolean)) - 3.2 + talent.get(student.id) + 0.3 * normal();
    const level = ["Did Not Meet", "Approaches", "Meets"][Number(standing >= 0) + Number(standing >= 0.7)];
    return { level, score: Math.floor(1300 + 40 * grade + 150 * standing) };
  };
  return years.map((year) => {
    const rows = students.flatMap((student) =>
      student.tests
        .filter((test) => test.year === year && test.grade >= 3)
        .map((test) => [student.id, test.grade, "Reading", ...Object.values(sit(student, test))].join()),
    );
    const text = ["TSDS ID,Grade,Subject,Performance Level,Scale Score", ...rows].join("\n");
    return { name: `STAAR ${year}.csv`, bytes: new TextEncoder().encode(text) };
  });
}

export const SECOND_PASSES = [{ column: "Performance Level", values: ["Approaches", "Meets"] }];

/** Forecasts from two springs of both tests, against the spring that follows, for those who take both in it. */
export async function judgeSecondTest(seed, switches) {
  const district = texasDistrict(seed, { first: 2025, last: 2027, ...switches });
  const [earlier, last, next] = secondTestOf(district, [2025, 2026, 2027]);
  const english = filesOf(district).slice(0, -1);
  const chancesFrom = async (results) => {
    const { data } = await run({
      task: "forecast",
      files: { results },
      settings: { secondPasses: SECOND_PASSES },
    });
    return new Map([...data.students].map(({ student, exitBy }) => [student, exitBy[0]]));
  };
  const [both, alone] = [await chancesFrom([...english, earlier, last]), await chancesFrom(english)];
  const passed = new Set(new TextDecoder().decode(next.bytes).match(/^\d+(?=.*(Approaches|Meets))/gm));
  const tested = district.students.filter(
    ({ id, tests }) => tests.at(-1).year === 2027 && tests.at(-1).grade >= 3 && alone.get(id) >= 0,
  );
  const outcomes = tested.map(({ id, tests }) => Number(tests.at(-1).rating === 4 && passed.has(id)));
  const judge = (chances) => ({
    expected: mean(tested.map(({ id }) => chances.get(id))),
    brier: mean(tested.map(({ id }, at) => (chances.get(id) - outcomes[at]) ** 2)),
  });
  return { students: tested.length, actual: mean(outcomes), both: judge(both), alone: judge(alone) };
}
