import type { Engine } from "../engine/engine.ts";
import type { EngineDiscrimination, ScoredOutcomes } from "../engine/values.ts";
import { indices } from "./arrays.ts";
import { engineCohortOf, engineOutlooksOf, type Outlook } from "./engine-input.ts";
import { drawPosterior, fitObserved } from "./fit.ts";
import { type Observed, observe } from "./observe.ts";
import type { ModelOptions, Progress } from "./options.ts";
import { checkableOutlooks } from "./outlooks.ts";
import type { CalibrationGroup, Discrimination, HeldOut } from "./results.ts";
import { everyStudent, gradeSlots, selectStudents } from "./students.ts";
import { TooLittleData } from "./too-little-data.ts";

const FOLDS = 5;
// Only the mean is needed, not a range.
const DRAWS = 30;
const CHANCE_GROUPS = 10;
const FEWEST_OF_EACH_OUTCOME = 10;

export interface CheckedForecast {
  student: string;
  /** Of the spring that was forecast. */
  grade: number;
  chance: number;
  baseline: number;
  outcome: number;
}

/** Fits `training`, with every choice that a fit makes, and forecasts each later test of the students in `heldOut`. */
export function forecastHeldOut(
  engine: Engine,
  training: Observed,
  heldOut: Observed,
  options: ModelOptions,
): CheckedForecast[] {
  const fitted = fitObserved(engine, training, options);
  const { specification } = fitted;
  const outlooks = checkableOutlooks(heldOut, specification);
  const { exitBy } = engine.forecast({
    cohort: engineCohortOf(specification, heldOut),
    posterior: drawPosterior(engine, fitted, DRAWS),
    outlooks: engineOutlooksOf(specification, heldOut.cohort, outlooks),
  });
  const targets = lastScores(heldOut, outlooks);
  const baseline = engine.lastScoreBaseline({
    training: lastScores(training, checkableOutlooks(training, specification)),
    targets,
    groups: gradeSlots(training.cohort),
  });
  return outlooks.map(({ student }, index) => ({
    student: heldOut.cohort.studentIds[student],
    grade: targets.group[index],
    chance: exitBy.estimate[index],
    baseline: baseline[index],
    outcome: targets.outcome[index],
  }));
}

function lastScores({ cohort, score, exited }: Observed, outlooks: Outlook[]): ScoredOutcomes {
  return {
    group: outlooks.map(({ springs }) => springs[0].grade),
    score: outlooks.map(
      ({ student, lastRow }) =>
        score.subarray(cohort.firstRow[student], lastRow + 1).findLast((value) => !Number.isNaN(value)) ??
        Number.NaN,
    ),
    outcome: outlooks.map(({ lastRow }) => exited[lastRow + 1]),
  };
}

/** Each fifth of the students is forecast by a model of the other four. */
export function crossValidate(
  engine: Engine,
  { cohort, cuts }: Observed,
  options: ModelOptions,
  progress?: Progress,
): HeldOut {
  const forecasts = indices(FOLDS).flatMap((fold) => {
    progress?.("Checking forecasts on held-out students", fold / FOLDS);
    const part = (held: boolean): Observed =>
      observe(
        engine,
        selectStudents(
          cohort,
          everyStudent(cohort).filter((student) => (student % FOLDS === fold) === held),
        ),
        cuts,
      );
    return forecastHeldOut(engine, part(false), part(true), options);
  });
  const outcomes = forecasts.map(({ outcome }) => outcome);
  const chances = forecasts.map(({ chance }) => chance);
  const model = engine.discriminate({ chances, outcomes });
  if (Math.min(model.exits, model.stays) < FEWEST_OF_EACH_OUTCOME) {
    throw new TooLittleData(
      `Only ${model.exits} exits and ${model.stays} other outcomes follow an earlier test.`,
    );
  }
  const calibrate = (group: number[], groups: number): [number, CalibrationGroup][] => {
    const { cases, meanChance, eventShare } = engine.calibrateByGroup({ chances, outcomes, group, groups });
    return indices(groups)
      .filter((index) => cases[index] > 0)
      .map((index) => [
        index,
        { rows: cases[index], forecast: meanChance[index], observed: eventShare[index] },
      ]);
  };
  return {
    folds: FOLDS,
    model: withCurve(model),
    baseline: withCurve(
      engine.discriminate({ chances: forecasts.map(({ baseline }) => baseline), outcomes }),
    ),
    byGrade: calibrate(
      forecasts.map(({ grade }) => grade),
      gradeSlots(cohort),
    ).map(([grade, group]) => ({ grade, ...group })),
    byChance: calibrate(
      chances.map((chance) => Math.min(CHANCE_GROUPS - 1, Math.floor(chance * CHANCE_GROUPS))),
      CHANCE_GROUPS,
    ).map(([index, group]) => ({ from: index / CHANCE_GROUPS, to: (index + 1) / CHANCE_GROUPS, ...group })),
  };
}

export function withCurve({
  truePositives,
  falsePositives,
  ...figures
}: EngineDiscrimination): Discrimination {
  const roc = indices(truePositives.length).map((step) => ({
    threshold: step / (truePositives.length - 1),
    truePositives: truePositives[step],
    falsePositives: falsePositives[step],
  }));
  return { ...figures, roc };
}
