import type { Engine } from "../engine/engine.ts";
import type { Posterior } from "../engine/values.ts";
import { orNull, rangeOrNull } from "./arrays.ts";
import type { Moments } from "./columns.ts";
import { domainCutsOr } from "./cuts/kinds.ts";
import { engineCohortOf, occasionsOf } from "./engine-input.ts";
import { levelCutsOf, levelFourCutsOf, scoreOf } from "./exit-rule.ts";
import { levelChancesOf } from "./level-chances.ts";
import { momentsOf, type Observed, observeSome } from "./observe.ts";
import { comingOutlooks } from "./outlooks.ts";
import { profileOf } from "./profile.ts";
import type { Report, ScorePoint, StudentDetail, TrajectoryPoint } from "./results.ts";
import type { Specification } from "./specify.ts";
import { studentAt } from "./student-table.ts";

export function detailOf(
  engine: Engine,
  everyone: Observed,
  report: Report,
  index: number,
  model: { specification: Specification; posterior: Posterior } | null,
): StudentDetail {
  const summary = studentAt(report.students, index);
  return {
    summary,
    points: trajectoryOf(engine, everyone, index, summary.forecast?.years.length ?? 0, model),
  };
}

/** A student's tests and `futureYears` more springs. Without a model there are the scores alone. */
function trajectoryOf(
  engine: Engine,
  everyone: Observed,
  student: number,
  futureYears: number,
  model: { specification: Specification; posterior: Posterior } | null,
): TrajectoryPoint[] {
  const alone = observeSome(engine, everyone, [student]);
  const { cohort, profiles } = alone;
  const tests = cohort.grade.length;
  const coming = model && comingOutlooks(alone, model.specification, Int32Array.of(0), futureYears).springs;
  const moments = coming ? joined(momentsOf(alone), coming) : momentsOf(alone);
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
  return Array.from(moments.row, (row, index) => {
    const [time, grade] = [moments.time[index], moments.grade[index]];
    const future = index >= tests;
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

function joined(past: Moments, coming: Moments): Moments {
  return {
    row: Int32Array.of(...past.row, ...coming.row),
    time: Float64Array.of(...past.time, ...coming.time),
    grade: Int32Array.of(...past.grade, ...coming.grade),
    partway: Uint8Array.of(...past.partway, ...coming.partway),
  };
}
