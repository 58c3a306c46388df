// The evidence as CSV files, the same from the page and from the command line.
import { type Cell, writeCsv } from "../../io/formats/write-csv.ts";
import type { InferredFit } from "../fit/results.ts";
import type { Comparison, Evaluation, GroupComparison, Horizon, ModelChecks } from "./results.ts";

type Bounded = Record<"estimate" | "low" | "high", number | null> | null | undefined;

const bounded = (name: string): string[] => [name, `${name}_low`, `${name}_high`];
const cells = (value: Bounded): Cell[] => [value?.estimate ?? null, value?.low ?? null, value?.high ?? null];

function eachHorizon(
  { heldOutYear, heldOutStudents, pastYears }: Evaluation,
  rowsOf: (horizon: Horizon) => Cell[][],
): Cell[][] {
  return Object.entries({ year: heldOutYear, students: heldOutStudents, past_years: pastYears }).flatMap(
    ([heldOut, { horizons }]) =>
      horizons.flatMap((horizon) => rowsOf(horizon).map((row) => [heldOut, horizon.years, ...row])),
  );
}

const ESTIMATE_HEADER = ["name", "estimate", "sd", "low", "high", "rhat", "ess_bulk", "ess_tail"];

function estimateRows({ parameters }: InferredFit): Cell[][] {
  return parameters.map(({ name, estimate, sd, low, high, rHat = null, essBulk = null, essTail = null }) => [
    name,
    estimate,
    sd,
    low,
    high,
    rHat,
    essBulk,
    essTail,
  ]);
}

export function estimatesCsv(fit: InferredFit): string {
  return writeCsv(ESTIMATE_HEADER, estimateRows(fit));
}

export function coefficientsCsv({ models }: Comparison): string {
  return writeCsv(
    ["model", ...ESTIMATE_HEADER],
    models.flatMap(({ model, fit }) => estimateRows(fit).map((row) => [model, ...row])),
  );
}

export function modelsCsv({ models }: Comparison): string {
  const figures = ["tpr", "tnr", "accuracy", "auc"] as const;
  const header =
    "model method looic looic_se difference difference_se p_loo largest_pareto_k high_pareto_k".split(" ");
  return writeCsv(
    [...header, ...figures.flatMap((figure) => [`in_sample_${figure}`, `in_sample_${figure}_sd`])],
    models.map(({ model, fit, looic, looicSe, difference, effectiveParameters, paretoK, inSample }) => [
      ...[model, fit.model.method, looic, looicSe, difference.estimate, difference.se, effectiveParameters],
      ...[paretoK.largest, paretoK.above],
      ...figures.flatMap((figure) => [inSample[figure], inSample.sd[figure]]),
    ]),
  );
}

export function horizonsCsv(evaluation: Evaluation): string {
  return writeCsv(
    [
      "held_out",
      "years",
      "method",
      "forecasts",
      "censored",
      "accuracy",
      ...bounded("auc"),
      ...bounded("brier"),
    ],
    eachHorizon(evaluation, ({ model, baseline, reference, rows, censored }) =>
      Object.entries({ model, baseline, ...(reference && { reference }) }).map(
        ([method, { accuracy, intervals }]) => [
          method,
          rows,
          censored,
          accuracy,
          ...cells(intervals.auc),
          ...cells(intervals.brier),
        ],
      ),
    ),
  );
}

/** A row for each past year's forecasts of the next spring. */
export function yearsCsv({ pastYears }: Evaluation): string {
  const figures = ["accuracy", "auc", "brier"] as const;
  return writeCsv(
    [
      ...["from", "to", "pooled", "forecasts", "exits", ...bounded("expected_exits")],
      ...figures.flatMap((figure) => [figure, `baseline_${figure}`]),
      ...["scores_below", "scores_within", "scores_above", "schools", "schools_inside"],
    ],
    pastYears.byYear.map(({ from, to, pooled, horizons, exits, scores, schools }) => {
      const next = horizons.find(({ years }) => years === 1);
      return [
        ...[from, to, Number(pooled), exits.students, exits.observed, ...cells(exits.expected)],
        ...figures.flatMap((figure) => [next?.model[figure] ?? null, next?.baseline[figure] ?? null]),
        ...(pooled ? [scores.below, scores.within, scores.above] : cells(null)),
        ...[schools.checked, schools.inside],
      ];
    }),
  );
}

export function calibrationCsv(evaluation: Evaluation): string {
  const noRates = [...cells(null), ...cells(null), null, null];
  return writeCsv(
    [
      "held_out",
      "years",
      "by",
      "group",
      "forecasts",
      "mean_chance",
      ...["exited", "missed_exits", "false_hopes"].flatMap(bounded),
      "right",
      "baseline_right",
    ],
    eachHorizon(evaluation, ({ byChance, byGrade, byGroup }) => [
      ...byChance.map(({ from, to, rows, forecast, observed }) => [
        "chance",
        `${from} to ${to}`,
        rows,
        forecast,
        ...cells(observed),
        ...noRates,
      ]),
      ...byGrade.map(({ grade, rows, forecast, observed }) => [
        "grade",
        grade,
        rows,
        forecast,
        ...cells(observed),
        ...noRates,
      ]),
      ...byGroup.flatMap(({ column, groups }) =>
        groups.map(({ group, calibration, right, missedExits, falseHopes }) => [
          ...[column, group, calibration?.rows ?? null, calibration?.forecast ?? null],
          ...[calibration?.observed, missedExits, falseHopes].flatMap(cells),
          ...[right?.model ?? null, right?.baseline ?? null],
        ]),
      ),
    ]),
  );
}

export function residualsCsv({ residuals }: ModelChecks): string {
  return writeCsv(
    ["score", "grade", "tests", ...bounded("mean"), "p10", "p50", "p90"],
    residuals.map(({ score, grade, tests, mean, quantiles }) => [
      score,
      grade,
      tests,
      ...cells(mean),
      ...quantiles,
    ]),
  );
}

export function exitCountsCsv({ exits }: ModelChecks): string {
  return writeCsv(
    ["by", "value", "tests", "observed", ...bounded("simulated")],
    exits.map(({ by, value, tests, observed, simulated }) => [
      by,
      value,
      tests,
      observed,
      ...cells(simulated),
    ]),
  );
}

export function groupsCsv({ column, times, association }: GroupComparison): string {
  const contrasts = "contrasts" in association ? association.contrasts : [];
  const parts = ["association", "association_through_growth", "association_rest"];
  const groups = new Set([...times.map(({ group }) => group), ...contrasts.map(({ compared }) => compared)]);
  return writeCsv(
    [
      "column",
      "group",
      "students",
      ...bounded("median_years"),
      "against",
      "within_years",
      ...parts.flatMap(bounded),
    ],
    [...groups].map((group) => {
      const time = times.find((one) => one.group === group);
      const contrast = contrasts.find(({ compared }) => compared === group);
      return [
        ...[
          column,
          group,
          time?.students ?? null,
          ...cells(time?.median),
          contrast?.reference ?? null,
          contrast?.years ?? null,
        ],
        ...[contrast?.total, contrast?.throughGrowth, contrast?.rest].flatMap(cells),
      ];
    }),
  );
}
