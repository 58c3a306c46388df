import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import { AS_REPORTED } from "../design/rescaling.ts";
import type { Specification } from "../fit/specification.ts";
import { poolOf } from "../forecast/adjust-reference.ts";
import type { Forecaster } from "../forecast/forecaster.ts";
import type { OwnForecaster } from "../forecast/own-forecaster.ts";
import { matrixOfColumns, savedParameters } from "./draws.ts";
import type { SavedModel } from "./format.ts";
import { savedRegressions } from "./regressions.ts";
import { unpackReference } from "./saved-reference.ts";

export function unpackForecaster(engine: Engine, saved: SavedModel, observed: Observed): Forecaster {
  const forecaster = unpackOwn(engine, saved, observed);
  if (!saved.reference) return forecaster;
  const own = { forecaster, weight: saved.reference.ownWeight };
  return poolOf(observed, { ...unpackReference(saved.reference, observed.cohort), own });
}

function unpackOwn(engine: Engine, saved: SavedModel, { cohort, rule }: Observed): OwnForecaster {
  const { name, growth, hazard, curvedSlopes, scoreCentre, method: _, seed: __, ...choices } = saved.model;
  const { combined } = saved;
  const specification: Specification = {
    name,
    model: { ...choices, hazard: hazard !== null },
    growth: { ...growth, redundant: [], ofFew: [] },
    hazard: hazard && { ...hazard, redundant: [], ofFew: [] },
    rule,
    curvedSlopes,
    steps: saved.scores.map(({ offset, step }) => ({ origin: offset, step })),
    summaryWeights: saved.scores.map(({ summaryWeight }) => summaryWeight),
    typicalErrors: saved.scores.map(({ typicalError }) => typicalError),
    supportedGrades: saved.supportedGrades,
    screening: combined && { norms: combined.norms, exitFreeYears: combined.exitFreeYears },
    rescaling: combined?.rescaling ?? AS_REPORTED,
    notes: [],
  };
  const places = new Map(saved.schools.map((school, place) => [school.name, place]));
  const other = saved.schools.length;
  const slots = [...cohort.schools.map((school) => places.get(school) ?? other), other, other];
  const effects = slots.map((slot) => saved.schools[slot]?.effects ?? saved.otherSchools);
  const posterior = {
    model: specification.model,
    scoreCentre,
    parameters: savedParameters(engine, saved),
    schoolEffects: matrixOfColumns(saved.draws.map((_, draw) => effects.flatMap((own) => own[draw]))),
    shrunkDraws: 0,
  };
  return combined
    ? { kind: "combined", specification, model: savedRegressions(combined, posterior, slots) }
    : {
        kind: "joint",
        specification,
        posterior,
        yearShifts: saved.yearShifts ? matrixOfColumns(saved.yearShifts) : undefined,
      };
}
