// Forecasts for a simulated WIDA district, beside what happens to its students next spring.

import { run } from "../../web/app/run.ts";
import { mean } from "./judge.ts";
import { exportsOf, widaDistrict } from "./wida.js";

export function filesOf(district) {
  return Object.entries(exportsOf(district)).map(([name, text]) => ({
    name,
    bytes: new TextEncoder().encode(text),
  }));
}

/** Errors are the expected share who exit less the actual one, in points. */
export function compareWithTruth({ o, students }, forecasts) {
  const truth = new Map(
    students.filter(({ tests }) => tests.at(-1).year > o.last).map(({ id, tests }) => [id, tests.at(-1)]),
  );
  const pairs = forecasts.flatMap((forecast) =>
    truth.has(forecast.student) && forecast.years.length > 0
      ? { forecast, next: truth.get(forecast.student) }
      : [],
  );
  const errorOf = (some) =>
    100 * mean(some.map(({ forecast, next }) => forecast.years[0].exitBy.estimate - next.met));
  const levelsOf = ({ results }) =>
    ["Listening", "Speaking", "Reading", "Writing"].map((domain) => results[domain].level);
  return {
    listed: forecasts.map(({ student }) => student),
    current: [...truth.keys()],
    incomplete: forecasts.filter(({ years, inTheWay }) => years[0]?.year !== o.last + 1 || !inTheWay).length,
    error: errorOf(pairs),
    errorByGrade: [1, 2, 3, 4, 5].map((grade) => errorOf(pairs.filter(({ next }) => next.grade === grade))),
    brier: mean(pairs.map(({ forecast, next }) => (forecast.years[0].exitBy.estimate - next.met) ** 2)),
    scoresInRange: mean(
      pairs.map(
        ({ forecast: { nextScore }, next: { results } }) =>
          results.Overall.score >= nextScore.low && results.Overall.score <= nextScore.high,
      ),
    ),
    lowestDomainNamed: mean(
      pairs.map(({ forecast: { inTheWay }, next }) => {
        const levels = levelsOf(next);
        return (
          levels[["listening", "speaking", "reading", "writing"].indexOf(inTheWay)] === Math.min(...levels)
        );
      }),
    ),
  };
}

export async function forecastDistrict(seed, switches, settings = {}) {
  const district = widaDistrict(seed, switches);
  const { forecasts } = await run({ task: "forecast", files: { results: filesOf(district) }, settings });
  return compareWithTruth(district, [...forecasts]);
}
