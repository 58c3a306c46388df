// Fits and forecasts.

import { MAX_YEARS } from "../../analysis/design/options.ts";
import { estimatesCsv } from "../../analysis/evidence/tables.ts";
import { drawsCsv } from "../../analysis/fit/inference/draws.ts";
import type { FitSummary, FittedModel, InferredFit } from "../../analysis/fit/results.ts";
import { describeBasis } from "../../analysis/forecast/basis.ts";
import type { StudentForecast } from "../../analysis/forecast/results.ts";
import type { AboutReference } from "../../analysis/reference/built-in.ts";
import type { SavedModel } from "../../analysis/saved/format.ts";
import { forecastsCsv, particularsOf } from "../../analysis/students/student-exports.ts";
import { forecastsIn } from "../../analysis/students/student-table.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { lastYearOf } from "../../cohort/students.ts";
import { hasExitRule } from "../../standards/standard.ts";
import { nameWhatIf } from "../../standards/what-if.ts";
import { analyse, type CohortWithoutForecasts, forecastCurrent } from "../analyse.ts";
import type { Analysis, HoldingHost } from "../analysis.ts";
import { lazyList } from "../lazy-lists.ts";
import { loadCohort } from "../load-cohort.ts";
import {
  buildForecaster,
  type CohortModel,
  fitBesideReference,
  fitJointModel,
  observeLoaded,
  saveForecaster,
} from "../model.ts";
import { attempt } from "../outcome.ts";
import { type CohortWithCuts, type Context, checkWholeNumber, type Output } from "../request.ts";
import { listedEntries } from "../selection.ts";
import { addTargets, targetFileNotes } from "../targets.ts";
import { loadForecaster } from "../use-model.ts";

/** From the saved model, or else from a fit to the files. */
export async function modelCohort(
  context: Context,
  loaded: CohortWithCuts,
): Promise<CohortModel | CohortWithoutForecasts> {
  const { engine, host } = context;
  if (loaded.saved) {
    const model = loadForecaster(engine, loaded.saved, loaded.cohort);
    host.onNotes?.(model.notes);
    return model;
  }
  const observed = observeLoaded(context, loaded);
  let fitted: FittedModel | null = null;
  try {
    fitted = await fitBesideReference(context, observed);
    const model = buildForecaster(context, observed, fitted);
    host.onStep?.(describeBasis(model.forecaster, false));
    return model;
  } catch (error) {
    if (!(error instanceof TooLittleData)) throw error;
    return { observed, fitted, notes: (fitted?.summary ?? observed).notes, noForecasts: error.message };
  }
}

export async function requireModel(context: Context, loaded: CohortWithCuts): Promise<CohortModel> {
  const model = await modelCohort(context, loaded);
  if ("noForecasts" in model) throw new TooLittleData(model.noForecasts);
  return model;
}

/** Everything that the page shows. With too little data or a failed fit, levels and scores are still reported. */
export async function analysis(context: Context & { host: HoldingHost }): Promise<Analysis> {
  return context.host.analysis ?? analyseLoaded(context, await loadCohort(context));
}

export async function analyseLoaded(
  context: Context,
  loaded: CohortWithCuts,
  { skipsExits = false } = {},
): Promise<Analysis> {
  const { cohort, saved, givenTargets } = loaded;
  // Levels are worth showing before anyone has said which of them exits.
  const source =
    !saved && !hasExitRule(cohort.standard) && !cohort.exited && cohort.standard.levels
      ? {
          observed: observeLoaded(context, loaded),
          fitted: null,
          notes: [],
          noForecasts: "They need an exit rule, which you can choose under Files.",
        }
      : await modelCohort(context, loaded);
  const analysed = { ...analyse(context.engine, source, context.host.progress, skipsExits), givenTargets };
  // A rule that was chosen for other files must not stand between the user and these results.
  const chosen = attempt(() => addTargets(analysed, context.settings));
  if ("problems" in chosen) {
    const usual = addTargets(analysed, { ...context.settings, target: undefined });
    analysed.report.notes.unshift(`${chosen.problems[0].message}${usual ? " Another rule is shown." : ""}`);
  }
  context.host.onNotes?.(targetFileNotes(context.settings, givenTargets));
  analysed.report.notes.unshift(...loaded.cutNotes);
  return analysed;
}

export interface StudentChances extends Omit<StudentForecast, "years"> {
  // Each has an entry for each spring.
  exitBy: number[];
  low: number[];
  high: number[];
  grades: number[];
  years: (number | null)[];
  meetsRuleBy: (number | null)[];
}

export interface ForecastOutput
  extends Output<{
    students: Iterable<StudentChances>;
    /** Null where the chances come from a reference alone. */
    model: FitSummary["model"] | null;
    reference: AboutReference | null;
    /** One line on what the chances rest on. */
    basis: string;
    simulated: boolean;
    /** Empty for a test that has no name. */
    test: string;
    /** The rule that is supposed for coming springs, if it is not the real one. */
    whatIf: string | null;
    notes: string[];
  }> {
  /** The same students, with an object for each spring. */
  forecasts: Iterable<StudentForecast>;
}

export async function forecast(
  context: Context,
  { years = MAX_YEARS }: { years?: number },
): Promise<ForecastOutput> {
  checkWholeNumber("The years to look ahead", years, 1, MAX_YEARS);
  if (context.settings.list === "likely-long-term" && years < MAX_YEARS) {
    throw new InputError({
      message: "Who is likely to become long-term is told from the whole forecast.",
      fix: `Look ${MAX_YEARS} years ahead.`,
    });
  }
  const loaded = await loadCohort(context);
  return forecastOutput(context, loaded, await requireModel(context, loaded), years);
}

function forecastOutput(
  { engine, settings, host }: Context,
  { cohort, saved, readingNotes, cutNotes }: CohortWithCuts,
  model: CohortModel,
  years: number,
): ForecastOutput {
  const { students, notes } = forecastCurrent(engine, model, years, host.progress);
  const basis = describeBasis(model.forecaster, saved !== null);
  host.onNotes?.(notes);
  const entries = listedEntries(
    cohort,
    { students, lastYear: lastYearOf(cohort), test: cohort.standard },
    settings,
  );
  const forecasts = lazyList(
    () => forecastsIn(students, entries),
    (one) => one,
  );
  return {
    forecasts,
    data: {
      students: lazyList(() => forecasts, studentChances),
      model: model.fitted?.summary.model ?? (saved && choicesIn(saved)),
      reference: model.forecaster.kind === "pooled" ? model.forecaster.reference : null,
      basis,
      simulated: cohort.simulated,
      test: cohort.test.name,
      whatIf: nameWhatIf(cohort.standard),
      notes: [...readingNotes, ...cutNotes, ...model.notes, ...notes],
    },
    csv: () => forecastsCsv(forecasts, particularsOf(cohort, nameWhatIf(cohort.standard))),
  };
}

function studentChances({ student, years, ...others }: StudentForecast): StudentChances {
  return {
    student,
    exitBy: years.map(({ exitBy }) => exitBy.estimate),
    low: years.map(({ exitBy }) => exitBy.low),
    high: years.map(({ exitBy }) => exitBy.high),
    grades: years.map(({ grade }) => grade),
    years: years.map(({ year }) => year),
    meetsRuleBy: years.map(({ meetsRuleBy }) => meetsRuleBy),
    ...others,
  };
}

function choicesIn({
  model: { name, method, priors, link, growth, hazard, seed },
  combined,
}: SavedModel): FitSummary["model"] {
  return {
    model: name,
    forecaster: combined ? "combined" : "joint",
    // Only a label here, and a later Exitcast may have methods that this one lacks.
    method: method as FitSummary["model"]["method"],
    priors,
    link,
    growth: growth.formula,
    hazard: hazard?.formula ?? null,
    seed,
  };
}

/** Its functions, but for `csv`, throw `TooLittleData` if the fit did not converge. */
export interface FitOutput extends Output<InferredFit & { simulated: boolean }> {
  /** For the students who were fitted. */
  forecast(): ForecastOutput;
  /** As JSON. */
  saveModel(): string;
  drawsCsv(): string;
}

export function refuseSavedModel({ files: { model } }: Context): void {
  if (!model) return;
  throw new InputError({
    file: model.name,
    message: "This task fits a model of its own, so it cannot use a saved one.",
    fix: "Leave out the saved model.",
  });
}

export async function fit(context: Context): Promise<FitOutput> {
  refuseSavedModel(context);
  const { engine, settings } = context;
  const loaded = await loadCohort(context);
  const fitted = await fitJointModel(context, observeLoaded(context, loaded));
  let built: CohortModel | undefined;
  const model = (): CohortModel => {
    built ??= buildForecaster(context, fitted.observed, fitted);
    return built;
  };
  return {
    data: { ...fitted.summary, simulated: loaded.cohort.simulated },
    csv: () => estimatesCsv(fitted.summary),
    forecast: () => forecastOutput(context, loaded, model(), MAX_YEARS),
    saveModel: () => saveForecaster(engine, model(), settings),
    drawsCsv() {
      if (!fitted.summary.converged) throw new TooLittleData(fitted.summary.convergence.message);
      return drawsCsv(engine, fitted);
    },
  };
}
