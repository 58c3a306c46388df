import type { Engine } from "../engine/engine.ts";
import type { Posterior } from "../engine/values.ts";
import { orNull, rangeOrNull } from "./arrays.ts";
import { profileOf } from "./classify.ts";
import { engineCohortOf, occasionsOf } from "./engine-input.ts";
import { type Observed, observe } from "./observe.ts";
import { outlookFor, standingsOf } from "./outlooks.ts";
import type { StudentForecast, StudentSummary, TrajectoryPoint } from "./results.ts";
import { momentsOf, type Specification } from "./specify.ts";
import { lastRowOf, rowsOf, selectStudents } from "./students.ts";

export function summariseStudents(observed: Observed, forecasts: StudentForecast[]): StudentSummary[] {
  const { cohort, profiles } = observed;
  const forecastById = new Map(forecasts.map((forecast) => [forecast.student, forecast]));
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
      forecast: forecastById.get(id) ?? null,
    };
  });
}

/** A student's tests and `futureYears` more springs. Without a model there are the scores alone. */
export function trajectoryOf(
  engine: Engine,
  everyone: Observed,
  student: number,
  futureYears: number,
  model: { specification: Specification; posterior: Posterior } | null,
): TrajectoryPoint[] {
  const alone = observe(engine, selectStudents(everyone.cohort, [student]), everyone.cuts);
  const { cohort, profiles } = alone;
  const past = momentsOf(alone, rowsOf(cohort, 0));
  const moments = [...past, ...(model ? outlookFor(alone, model.specification, 0, futureYears).springs : [])];
  const curves =
    model &&
    engine.trajectory({
      cohort: engineCohortOf(model.specification, alone),
      posterior: model.posterior,
      student: 0,
      occasions: occasionsOf(model.specification, cohort, moments),
    });
  const rule = model ? model.specification.rule : everyone.rule;
  return moments.map(({ row, time, grade }, index) => {
    const future = index >= past.length;
    return {
      grade,
      year: cohort.year && cohort.year[row] + grade - cohort.grade[row],
      time,
      future,
      score: future ? null : orNull(alone.score[row]),
      profile: future ? null : profiles && profileOf(cohort, profiles, row),
      cut: rule?.get(grade) ?? null,
      fitted: curves && rangeOrNull(future ? curves.score : curves.curve, index),
      average: curves && rangeOrNull(curves.average, index),
    };
  });
}
