import { orNull } from "../../base/arrays.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { countOf, quoteList } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import type { EngineCalibration } from "../../engine/irt.ts";
import type { ItemParameters, ItemSet } from "../../io/items/item-set.ts";
import type { TestDesign } from "../../io/items/read-design.ts";
import type { Responses } from "../../io/items/read-responses.ts";
import type { Progress } from "../design/options.ts";
import { recode } from "./categories.ts";
import { engineDesign, type PlannedItem, planItems, planNotes } from "./item-plan.ts";
import { rowsOfMatrix } from "./matrices.ts";

const FEWEST_STUDENTS = 30;
const FEWEST_FOR_PRECISION = 200;

/** Null where a parameter is fixed, or the data do not determine it. */
type Errors = (number | null)[];

export interface CalibratedItem extends ItemParameters {
  se: { slopes: Errors; intercepts: Errors; guessing: number | null };
  /** Why the item was left out, if it was. */
  reason: string | null;
}

export interface Calibration extends ItemSet {
  items: CalibratedItem[];
  correlations: number[][];
  se: { correlations: Errors[]; means: Errors; sds: Errors };
  logLikelihood: number;
  /** Those who answered something. */
  students: number;
  parameters: number;
  iterations: number;
  converged: boolean;
  /** Why the estimates must not be used, when they have not converged. */
  warning: string | null;
  notes: string[];
}

export interface CalibrationOptions {
  /** For every right/wrong item that the design does not decide. */
  guessing?: boolean;
}

export function calibrate(
  engine: Engine,
  design: TestDesign,
  responses: Responses,
  { guessing = false }: CalibrationOptions = {},
  progress?: Progress,
): Calibration {
  const plan = planItems(design, responses, guessing);
  const { matrix, answered } = recode(
    responses,
    plan.map(({ reason, categories }) => (reason ? null : categories)),
  );
  const students = answered.filter(Boolean).length;
  if (students < FEWEST_STUDENTS) {
    throw new TooLittleData(
      `Calibration needs at least ${FEWEST_STUDENTS} test takers with answers, and the file has ${students}.`,
    );
  }
  const used = plan.filter(({ reason }) => !reason);
  const fit = engine.calibrateItems({
    design: engineDesign(used),
    responses: matrix,
    progress: (share) => progress?.("Calibrating the items", share),
  });
  const items = plan.map((item) => calibratedItem(item, fit, used.indexOf(item)));
  const warning = warningOn(fit, items, plan);
  const silent = answered.length - students;
  return {
    logLikelihood: fit.logLikelihood,
    dimensions: design.dimensions,
    correlations: rowsOfMatrix(fit.bank.correlation),
    means: Array.from(fit.bank.means),
    sds: Array.from(fit.bank.sds),
    se: {
      correlations: rowsOfMatrix(fit.errors.correlation).map((row) => row.map(orNull)),
      means: Array.from(fit.errors.means, orNull),
      sds: Array.from(fit.errors.sds, orNull),
    },
    items,
    students,
    parameters: fit.parameters,
    iterations: fit.iterations,
    converged: warning === null,
    warning,
    simulated: responses.simulated,
    notes: [
      ...planNotes(plan),
      ...(silent > 0
        ? [`${countOf(silent, "test taker")} gave no answers, and played no part in the calibration.`]
        : []),
      ...fitNotes(fit, items, students),
    ],
  };
}

function calibratedItem(
  { name, loadings, categories, reason }: PlannedItem,
  fit: EngineCalibration,
  at: number,
): CalibratedItem {
  const estimates = fit.bank.items[at] ?? { slopes: loadings.map(() => 0), intercepts: [], guessing: 0 };
  const errors = fit.errors.items[at] ?? {
    slopes: loadings.map(() => Number.NaN),
    intercepts: [],
    guessing: Number.NaN,
  };
  return {
    item: name,
    slopes: Array.from(estimates.slopes),
    intercepts: Array.from(estimates.intercepts),
    guessing: estimates.guessing,
    categories,
    se: {
      slopes: Array.from(errors.slopes, orNull),
      intercepts: Array.from(errors.intercepts, orNull),
      guessing: orNull(errors.guessing),
    },
    reason,
  };
}

function warningOn(fit: EngineCalibration, items: CalibratedItem[], plan: PlannedItem[]): string | null {
  if (!fit.converged) {
    return `The calibration did not converge in ${countOf(fit.iterations, "step")}. Try fewer dimensions, no guessing, or more test takers.`;
  }
  // When dimensions merge, slopes can trade off between them and still give the same scores.
  if (fit.undetermined === 0 || fit.collinear) return null;
  const loose = items.filter(
    ({ se, reason }, index) =>
      !reason && plan[index].loadings.some((loads, d) => loads && se.slopes[d] === null),
  );
  const isLinked = rowsOfMatrix(fit.errors.correlation).every(
    (row, d) => !row.slice(0, d).some(Number.isNaN),
  );
  if (loose.length === 0 && isLinked) return null;
  const what = isLinked
    ? `the slopes of ${quoteList(
        loose.map(({ item }) => item),
        5,
      )}`
    : "every correlation";
  return `These answers do not determine ${what}. Each dimension needs three items or more, some on it alone, and each pair of dimensions needs test takers who answered both.`;
}

function fitNotes(fit: EngineCalibration, items: CalibratedItem[], students: number): string[] {
  const named = (test: (slopes: number[]) => boolean) =>
    quoteList(items.filter(({ slopes }) => test(slopes)).map(({ item }) => item));
  const backwards = named(
    (slopes) => slopes.some((slope) => slope < 0) && slopes.every((slope) => slope <= 0),
  );
  const steep = named((slopes) => slopes.some((slope) => Math.abs(slope) > fit.steepestFreeSlope));
  return [
    students < FEWEST_FOR_PRECISION &&
      `With ${students} test takers the item parameters are rough. Look at their standard errors.`,
    backwards && `Stronger test takers do worse on ${backwards}. Check the answer key.`,
    steep &&
      `Slopes above ${fit.steepestFreeSlope} were held back in ${steep}. Such an item may repeat another.`,
    fit.collinear &&
      "These answers cannot tell all the dimensions apart: one is almost a combination of the others. Fewer dimensions may do as well.",
    Array.from(fit.errors.correlation.values).includes(0) &&
      "Where one dimension has all the items of another, their correlation is held at zero, as in a bifactor model.",
    fit.undetermined > 0 && `No standard error can be given for ${countOf(fit.undetermined, "parameter")}.`,
    !fit.fullInformation &&
      "There are many parameters for this many test takers, so each item's standard errors take the other items as known.",
  ].filter((note): note is string => Boolean(note));
}
