import type { Engine } from "../engine/engine.ts";
import type { Posterior } from "../engine/values.ts";
import { orNull, rangeOrNull } from "./arrays.ts";
import { domainCutsOr, profileOf } from "./classify.ts";
import { engineCohortOf, occasionsOf } from "./engine-input.ts";
import { levelCutsOf, levelFourCutsOf, scoreOf } from "./exit-rule.ts";
import { levelChancesOf } from "./level-chances.ts";
import { momentsOf, type Observed, observeSome } from "./observe.ts";
import { outlookFor, standingsOf } from "./outlooks.ts";
import { progressOf } from "./planning/progress.ts";
import type {
  Report,
  ScorePoint,
  StudentDetail,
  StudentForecast,
  StudentSummary,
  TrajectoryPoint,
} from "./results.ts";
import type { Specification } from "./specify.ts";
import { lastRowOf, rowsOf } from "./students.ts";

export function summariseStudents(observed: Observed, forecasts: StudentForecast[]): StudentSummary[] {
  const { cohort, profiles } = observed;
  const forecastById = new Map(forecasts.map((forecast) => [forecast.student, forecast]));
  const progress = progressOf(observed);
  return standingsOf(observed).map((standing, student) => {
    const row = lastRowOf(cohort, student);
    const id = cohort.studentIds[student];
    return {
      id,
      name: cohort.studentNames?.[student] || null,
      school: cohort.schools[cohort.school[row]] ?? null,
      grade: cohort.grade[row],
      year: cohort.year?.[row] ?? null,
      score: orNull(observed.score[row]),
      profile: profiles && profileOf(cohort, profiles, row),
      tests: row + 1 - cohort.firstRow[student],
      standing,
      ...progress[student],
      forecast: forecastById.get(id) ?? null,
    };
  });
}

export function detailOf(
  engine: Engine,
  everyone: Observed,
  report: Report,
  index: number,
  model: { specification: Specification; posterior: Posterior } | null,
): StudentDetail {
  const summary = report.students[index];
  return {
    summary,
    points: trajectoryOf(engine, everyone, index, summary.forecast?.years.length ?? 0, model),
  };
}

/** A student's tests and `futureYears` more springs. Without a model there are the scores alone. */
export function trajectoryOf(
  engine: Engine,
  everyone: Observed,
  student: number,
  futureYears: number,
  model: { specification: Specification; posterior: Posterior } | null,
): TrajectoryPoint[] {
  const alone = observeSome(engine, everyone, [student]);
  const { cohort, profiles } = alone;
  const past = momentsOf(alone, rowsOf(cohort, 0));
  const moments = [...past, ...(model ? outlookFor(alone, model.specification, 0, futureYears).springs : [])];
  const curves =
    model &&
    engine.trajectory({
      cohort: engineCohortOf(model.specification, alone),
      posterior: model.posterior,
      student: 0,
      occasions: occasionsOf(model.specification, cohort, moments, "future"),
    });
  const rule = model ? model.specification.rule : everyone.rule;
  const table = profiles && domainCutsOr(alone.cuts);
  const chances = table && levelChancesOf(engine, cohort, table);
  return moments.map(({ row, time, grade }, index) => {
    const future = index >= past.length;
    const scorePoint = (column: Float64Array, score: number): ScorePoint => {
      const cell = index * alone.scores.length + score;
      const levelCuts = table && levelCutsOf(table, grade)[score];
      // Without its cuts a domain is not modelled in this grade.
      const known = table && !levelCuts ? null : curves;
      return {
        score: future ? null : orNull(column[row]),
        cut: rule?.cuts.get(grade)?.[rule.weights.map(scoreOf).indexOf(score)] ?? null,
        levelCuts: (table && levelCuts?.map((cut) => cut - levelFourCutsOf(table, grade)[score])) || null,
        fitted: known && rangeOrNull(future ? known.score : known.curve, cell),
        average: known && rangeOrNull(known.average, cell),
      };
    };
    return {
      grade,
      year: cohort.year && cohort.year[row] + grade - cohort.grade[row],
      time,
      future,
      profile: future ? null : profiles && profileOf(cohort, profiles, row),
      chances: future ? null : (chances?.[row] ?? null),
      scores: alone.scores.map(scorePoint),
    };
  });
}
