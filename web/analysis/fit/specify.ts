// Settles everything that the user left open, from the data.

import { distinctValues } from "../../base/distinct.ts";
import { InputError } from "../../base/problem.ts";
import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { countOf, listed } from "../../base/wording.ts";
import { type Cohort, gradeLabel, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { countByGrade, firstRowsOf, gradeSlots } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { EngineModel } from "../../engine/values.ts";
import { classFilesOf } from "../design/class-files.ts";
import type { Encoding } from "../design/columns.ts";
import { encodeGrowth, encodeHazard, fittedRowsOf, USUAL_FLATTENING } from "../design/encode.ts";
import { findNewcomerOdds } from "../design/newcomers.ts";
import { hasScore, type Observed } from "../design/observe.ts";
import type { ModelOptions, Progress } from "../design/options.ts";
import { DEFAULT_GROWTH, wantsJointAlone } from "../design/options.ts";
import { AS_REPORTED, isRescaled, type Rescaling } from "../design/rescaling.ts";
import { findScreening, screen, screeningNotes } from "../design/screening.ts";
import {
  checkCutsFit,
  checkExitData,
  checkFormerStudents,
  checkGrowthData,
  hasExitsToLearnFrom,
  rareTraitNotes,
  supportedGrades,
} from "../design/sufficiency.ts";
import { isAlone, parseTerms } from "../design/terms.ts";
import { type ExitRule, ruleOfThresholds, stepsOf } from "../rules/exit-rule.ts";
import { findFlattening, findScaleAndOddYears, type GrowthShape } from "./growth-shape.ts";
import { summaryWeightsOf, typicalErrorsOf } from "./several-scores.ts";
import type { Specification } from "./specification.ts";

type ModelName = NonNullable<ModelOptions["model"]>;

// In a named model, each term costs a coefficient for every score.
const FEWEST_FOR_ENTRY_GRADE_TERMS = 500;

const SHARED: Record<ModelName, EngineModel["shared"]> = {
  m1: "none",
  m2: "none",
  m3: "intercept",
  m4: "interceptAndSlope",
  m5: "interceptAndSlope",
  growth: "none",
};

/** One specification, or two for the data to choose between, the simpler first. */
export function specify(
  engine: Engine,
  given: Observed,
  options: ModelOptions,
  progress?: Progress,
): Specification[] {
  const report = (share: number) => progress?.("Getting ready", share);
  report(0.2);
  const screening = wantsJointAlone(options) ? null : findScreening(engine, given);
  const observed = screen(screening, given);
  const { cohort, score } = observed;
  const goesByRule =
    screening !== null &&
    options.hazard === undefined &&
    !!cohort.exited &&
    !!observed.rule &&
    !hasExitsToLearnFrom(observed);
  const name = goesByRule ? "growth" : chooseModel(cohort, options);
  const { threeTests } = checkGrowthData(observed);
  // With two tests each, slopes rest mostly on their prior. Without any, coming years would be too sure.
  const slopes = threeTests || screening !== null;
  if (screening) checkFormerStudents(given);
  checkCutsFit(observed);
  const priors = options.priors ?? "default";
  const schools = distinctValues(pick(cohort.school, firstRowsOf(cohort))).length;
  // With flat priors, a few schools leave the posterior without a peak.
  const schoolEffects = schools >= (priors === "default" ? 2 : 5);
  const several = observed.scores.length > 1;
  const oneClass = usualFirstGrade(cohort) !== null;
  const scored = indicesWhere(score.length, (row) => hasScore(observed, row));

  const notes = [...(screening ? screeningNotes(screening, given) : []), ...rareTraitNotes(observed)];
  if (goesByRule)
    notes.push(
      "The files record too few exits to learn how they are decided, so forecasts are of meeting the exit rule.",
    );
  if (!threeTests)
    notes.push(
      `Too few students have three tests to tell their growth rates apart, so ${slopes ? "how far those differ rests mostly on the priors" : "all share one: there is no random slope"}.`,
    );
  if (!schoolEffects && cohort.schools.length > 0)
    notes.push(`With ${countOf(schools, "school")}, school effects are left out.`);
  if (scored.length < score.length)
    notes.push(
      `${countOf(score.length - scored.length, "test")} without a usable score did not inform growth.`,
    );

  report(0.4);
  const defaultHazard = oneClass || cohort.time || screening ? "grade" : "grade + time";
  const exit =
    name === "growth" ? null : specifyExit(engine, observed, name, options.hazard ?? defaultHazard);
  notes.push(...(exit?.notes ?? []), ...redundancyNotes(options.hazard, exit?.hazard));
  const model: EngineModel = {
    hazard: exit !== null,
    link: options.link ?? "logit",
    scoreTerm: exit?.scoreTerm ?? "none",
    shared: SHARED[name],
    randomSlopes: slopes,
    schoolEffects,
    priors,
  };
  report(0.7);
  const fitted = fittedRowsOf(observed, scored);
  const isCurved = parseTerms(options.growth ?? DEFAULT_GROWTH).some((term) => isAlone(term, "curve"));
  const common = {
    name,
    model,
    hazard: exit?.hazard ?? null,
    rule: exit?.rule ?? observed.rule,
    // A time column is taken as it stands.
    curvedSlopes: !cohort.time && (several || (screening !== null && !oneClass && isCurved)),
    screening,
    newcomerOdds: screening && findNewcomerOdds(engine, screening, given),
    classFiles: classFilesOf(cohort),
    steps: observed.scores.map((column, score) =>
      // Linked scores fall between the steps in which coming ones will be reported.
      stepsOf(observed.unlinked[score] ?? observed.unlinked[0] ?? column),
    ),
    summaryWeights: summaryWeightsOf(engine, observed),
    typicalErrors: typicalErrorsOf(engine, observed),
    supportedGrades: supportedGrades(observed, exit?.rows ?? scored),
  };
  report(1);
  const specificationOf = (
    formula: string,
    { flattening, rescaling, oddYears }: GrowthShape,
  ): Specification => {
    const growth = encodeGrowth(engine, parseTerms(formula), fitted, flattening, oddYears);
    return {
      ...common,
      growth,
      rescaling,
      notes: [
        ...notes,
        ...redundancyNotes(options.growth, growth),
        ...oddYearNotes(oddYears),
        ...rescalingNotes(rescaling),
      ],
    };
  };
  const formulas =
    options.growth === undefined ? defaultGrowth(cohort, common, oneClass, threeTests) : [options.growth];
  const usual = {
    flattening: USUAL_FLATTENING,
    rescaling: AS_REPORTED,
    oddYears: screening ? cohort.coverage.years.slice(1) : [],
  };
  const start = () => specificationOf(formulas[0], usual);
  const found = screening
    ? findScaleAndOddYears(engine, given, start(), progress)
    : common.curvedSlopes && { flattening: findFlattening(engine, given, start(), progress) };
  return formulas.map((formula) => specificationOf(formula, { ...usual, ...found }));
}

function defaultGrowth(
  cohort: Cohort,
  { curvedSlopes, screening }: Pick<Specification, "curvedSlopes" | "screening">,
  oneClass: boolean,
  threeTests: boolean,
): string[] {
  if (!curvedSlopes)
    return oneClass ? ["time", "time + grade"] : [threeTests ? "time + time^2 + grade" : "time + grade"];
  if (screening) return [DEFAULT_GROWTH];
  const plain = "curve + grade + partway";
  if (cohort.studentIds.length < FEWEST_FOR_ENTRY_GRADE_TERMS) return [plain];
  return [`${plain} + entry_grade + curve:entry_grade + partway:curve + partway:entry_grade`];
}

function chooseModel(cohort: Cohort, options: ModelOptions): ModelName {
  const name = options.model ?? (cohort.exited ? "m5" : "growth");
  if (name !== "growth" && !cohort.exited) {
    throw new InputError({
      message: `Model ${name} estimates the chance of exit, and the cohort has no exit column.`,
      fix: 'Add a column "exited" with 1 or 0, or name no model, to forecast the exit rule itself.',
    });
  }
  if (name === "growth" && options.hazard !== undefined) {
    throw new InputError({
      message: "Hazard terms were given, but the growth model has no hazard.",
      fix: cohort.exited
        ? "Leave them out, or choose one of m1 to m5."
        : 'Leave them out, or add a column "exited".',
    });
  }
  return name;
}

/** Where nearly all start in one grade, so that grade and time say nearly the same thing. */
export function usualFirstGrade(cohort: Cohort): number | null {
  const starts = countByGrade(cohort, firstRowsOf(cohort));
  const grade = starts.findIndex((students) => students >= 0.95 * cohort.studentIds.length);
  return grade < 0 ? null : grade;
}

function rescalingNotes(rescaling: Rescaling): string[] {
  return isRescaled(rescaling)
    ? [
        "These scores scatter unevenly, so the model works on a scale that evens them out within each grade. Its estimates are on that scale. Forecasts and charts are in reported points.",
      ]
    : [];
}

function oddYearNotes(years: number[]): string[] {
  return years.map(
    (year) =>
      `Scores in spring ${year} stand out from those of other springs. Forecasts allow for that, and take coming springs to be ordinary ones.`,
  );
}

function redundancyNotes(askedFor: string | undefined, encoding: Encoding | undefined): string[] {
  if (askedFor === undefined || !encoding?.redundant.length) return [];
  return [
    `In "${encoding.formula}", these add nothing to the terms before them, or rest on too few students, and are left out: ${listed(encoding.redundant)}.`,
  ];
}

interface ExitSpecification {
  scoreTerm: EngineModel["scoreTerm"];
  rule: ExitRule | null;
  hazard: Encoding;
  rows: Int32Array;
  notes: string[];
}

function specifyExit(
  engine: Engine,
  observed: Observed,
  name: ModelName,
  formula: string,
): ExitSpecification {
  const { exited, scores } = observed;
  const known = indicesWhere(exited.length, (row) => exited[row] !== UNKNOWN_OUTCOME);
  const needed = observed.metRule ? [observed.metRule] : scores;
  const rows =
    name === "m5"
      ? filterIndices(known, (row) => needed.every((column) => !Number.isNaN(column[row])))
      : known;
  const notes = checkExitData(observed, rows);
  if (rows.length < known.length) {
    notes.push(
      `${countOf(known.length - rows.length, "outcome")} did not inform the chance of exit, for lack of that year's score or cut.`,
    );
  }
  const hazard = encodeHazard(engine, parseTerms(formula), fittedRowsOf(observed, rows));
  if (name !== "m5")
    return { scoreTerm: name === "m2" ? "first_score" : "none", rule: observed.rule, hazard, rows, notes };

  const found = observed.rule || scores.length > 1 ? null : findRule(engine, observed, rows);
  const rule = observed.rule ?? (found && ruleOfThresholds(found));
  if (!rule)
    notes.push(
      "No cut scores were given or found, so the chance of exit depends on each year's score itself.",
    );
  else if (found) {
    const cuts = [...found].map(
      ([grade, cut]) => `${Number(cut.toPrecision(6))} in grade ${gradeLabel(grade)}`,
    );
    notes.push(
      `No cut scores were given, but exits follow a threshold, which is used as the rule: about ${listed(cuts)}.`,
    );
  }
  return { scoreTerm: rule ? "met_rule" : "score", rule, hazard, rows, notes };
}

function findRule(
  engine: Engine,
  { cohort, score, exited }: Observed,
  rows: Int32Array,
): Map<number, number> | null {
  const cuts = engine.findExitThresholds({
    cases: {
      group: pick(cohort.grade, rows),
      score: pick(score, rows),
      outcome: pick(exited, rows),
    },
    groups: gradeSlots(cohort),
  });
  return cuts && new Map([...cuts.entries()].filter(([, cut]) => !Number.isNaN(cut)));
}
