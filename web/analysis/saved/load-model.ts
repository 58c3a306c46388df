import { indices } from "../../base/arrays.ts";
import { LAST_GRADE } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { NO_LEADS } from "../design/class-files.ts";
import type { Observed } from "../design/observe.ts";
import { AS_REPORTED } from "../design/rescaling.ts";
import type { Specification } from "../fit/specification.ts";
import type { Forecaster } from "../forecast/forecaster.ts";
import type { OwnForecaster } from "../forecast/own-forecaster.ts";
import type { Member } from "../forecast/pool-member.ts";
import { poolOf } from "../forecast/pooled-forecaster.ts";
import { goalCutsOf } from "../rules/profile-input.ts";
import { matrixOfColumns, savedParameters } from "./draws.ts";
import type { SavedFit, SavedModel, SavedReference } from "./format.ts";
import { savedRegressions } from "./regressions.ts";
import { schoolSlotsFor, unpackCommon, unpackTable } from "./saved-reference.ts";

export function unpackForecaster(engine: Engine, saved: SavedModel, observed: Observed): Forecaster {
  const forecaster = unpackOwn(engine, saved, observed);
  const { reference } = saved;
  if (!reference) return forecaster;
  return poolOf(observed, {
    reference: { name: reference.name, source: reference.source },
    isAdjusted: reference.isAdjusted,
    members: unpackMembers(engine, reference, observed, { knowsSchools: true }),
    own: { forecaster, weight: reference.ownWeight },
    common: unpackCommon(reference, schoolSlotsFor(reference.schools, observed.cohort)),
  });
}

export function unpackMembers(
  engine: Engine,
  reference: SavedReference,
  observed: Observed,
  { knowsSchools }: { knowsSchools: boolean },
): Member[] {
  const inSlots = schoolSlotsFor(knowsSchools ? reference.schools : [], observed.cohort);
  return reference.members.map(({ weight, exitsByRule, extraGrowth, ...source }) => ({
    weight,
    exitsByRule,
    extraGrowth: extraGrowth.map(({ byGrade, bySchool, units }) => ({
      byGrade: Float64Array.from(byGrade),
      bySchool: inSlots(bySchool),
      units,
    })),
    ...("table" in source
      ? { forecaster: unpackTable(source.table, unpackCommon(reference, inSlots), inSlots) }
      : memberOfFit(engine, source.fit, observed)),
  }));
}

/** Domains are counted from a cut, and the fit's need not be the cohort's. */
export function memberOfFit(engine: Engine, fit: SavedFit, observed: Observed): Omit<Member, "weight"> {
  const gapsIn = (grade: number): number[] => {
    const [own, cohorts] = [fit.standard, observed.cohort.standard].map((standard) =>
      goalCutsOf(standard, grade),
    );
    return cohorts.map((cut, domain) => cut - own[domain] || 0);
  };
  return {
    // To another district's fit, these files are no class's, wherever they begin.
    forecaster: unpackOwn(engine, { ...fit, fittedOn: { ...fit.fittedOn, firstYear: null } }, observed),
    originGaps: indices(LAST_GRADE + 1).map(gapsIn),
    savedAs: fit,
  };
}

function unpackOwn(engine: Engine, saved: SavedFit, { cohort, rule }: Observed): OwnForecaster {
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
    screening: combined && {
      norms: combined.norms,
      exitFreeYears: combined.exitFreeYears,
      firstYear: combined.firstYear,
    },
    rescaling: combined?.rescaling ?? AS_REPORTED,
    newcomerOdds: combined?.newcomerOdds ?? null,
    classFiles: { ...saved.fittedOn, leads: combined?.classLeads ?? NO_LEADS },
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
