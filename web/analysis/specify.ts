// Settles everything that the user left open, from the data.
import type { Engine } from "../engine/engine.ts";
import type { EngineModel } from "../engine/values.ts";
import { type Cohort, gradeLabel, UNKNOWN_OUTCOME } from "../io/cohort.ts";
import { InputError } from "../io/problem.ts";
import { countBy, indices } from "./arrays.ts";
import { type Encoding, encodeGrowth, encodeHazard, type Moment } from "./design.ts";
import type { Observed } from "./observe.ts";
import type { ModelOptions } from "./options.ts";
import { counted, listed } from "./phrases.ts";
import { everyStudent, gradeSlots } from "./students.ts";
import {
  checkCutsFit,
  checkExitData,
  checkGrowthData,
  rareTraitNotes,
  supportedGrades,
} from "./sufficiency.ts";
import { parseTerms } from "./terms.ts";

type ModelName = NonNullable<ModelOptions["model"]>;

export interface Specification {
  name: ModelName;
  model: EngineModel;
  growth: Encoding;
  hazard: Encoding | null;
  /** The rule that was given, or else the one that was found in the file's exits. */
  rule: Map<number, number> | null;
  supportedGrades: Set<number>;
  notes: string[];
}

const SHARED: Record<ModelName, EngineModel["shared"]> = {
  m1: "none",
  m2: "none",
  m3: "intercept",
  m4: "interceptAndSlope",
  m5: "interceptAndSlope",
  growth: "none",
};

/** One specification, or two for the data to choose between, the simpler first. */
export function specify(engine: Engine, observed: Observed, options: ModelOptions): Specification[] {
  const { cohort, score } = observed;
  const name = chooseModel(cohort, options);
  const { slopes } = checkGrowthData(observed);
  checkCutsFit(observed);
  const priors = options.priors ?? "default";
  const schools = new Set(everyStudent(cohort).map((student) => cohort.school[cohort.firstRow[student]]))
    .size;
  // With flat priors, a few schools leave the posterior without a peak.
  const schoolEffects = schools >= (priors === "default" ? 2 : 5);
  const oneClass = !observed.profiles && mostStartInOneGrade(cohort);
  const scored = indices(score.length).filter((row) => !Number.isNaN(score[row]));

  const notes = rareTraitNotes(observed);
  if (!slopes)
    notes.push(
      "Too few students have three tests to tell their growth rates apart, so all share one: there is no random slope.",
    );
  if (!schoolEffects && cohort.schools.length > 0)
    notes.push(`With ${counted(schools, "school")}, school effects are left out.`);
  if (scored.length < score.length)
    notes.push(
      `${counted(score.length - scored.length, "test")} without a usable score did not inform growth.`,
    );

  const defaultHazard = oneClass || cohort.time ? "grade" : "grade + time";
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
  const defaultGrowth = oneClass
    ? ["time", "time + grade"]
    : [slopes ? "time + time^2 + grade" : "time + grade"];
  return (options.growth === undefined ? defaultGrowth : [options.growth]).map((formula) => {
    const growth = encodeGrowth(engine, cohort, parseTerms(formula), momentsOf(observed, scored));
    return {
      name,
      model,
      growth,
      hazard: exit?.hazard ?? null,
      rule: exit?.rule ?? observed.rule,
      supportedGrades: supportedGrades(observed, exit?.rows ?? scored),
      notes: [...notes, ...redundancyNotes(options.growth, growth)],
    };
  });
}

export function momentsOf({ cohort, time }: Observed, rows: number[]): Moment[] {
  return rows.map((row) => ({ row, time: time[row], grade: cohort.grade[row] }));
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

/** Grade and time then say nearly the same thing. */
function mostStartInOneGrade(cohort: Cohort): boolean {
  const starts = countBy(everyStudent(cohort), (student) => cohort.grade[cohort.firstRow[student]]);
  return Math.max(...starts.values()) >= 0.95 * cohort.studentIds.length;
}

function redundancyNotes(askedFor: string | undefined, encoding: Encoding | undefined): string[] {
  if (askedFor === undefined || !encoding?.redundant.length) return [];
  return [
    `In "${encoding.formula}", these add nothing to the terms before them and are left out: ${listed(encoding.redundant)}.`,
  ];
}

interface ExitSpecification {
  scoreTerm: EngineModel["scoreTerm"];
  rule: Map<number, number> | null;
  hazard: Encoding;
  rows: number[];
  notes: string[];
}

function specifyExit(
  engine: Engine,
  observed: Observed,
  name: ModelName,
  formula: string,
): ExitSpecification {
  const { cohort, exited, score } = observed;
  const known = indices(exited.length).filter((row) => exited[row] !== UNKNOWN_OUTCOME);
  const usable = (row: number): boolean =>
    !Number.isNaN(score[row]) && observed.rule?.has(cohort.grade[row]) !== false;
  const rows = name === "m5" ? known.filter(usable) : known;
  const notes = checkExitData(observed, rows);
  if (rows.length < known.length) {
    notes.push(
      `${counted(known.length - rows.length, "outcome")} did not inform the chance of exit, for lack of that year's score or cut.`,
    );
  }
  const hazard = encodeHazard(engine, cohort, parseTerms(formula), momentsOf(observed, rows));
  if (name !== "m5")
    return { scoreTerm: name === "m2" ? "first_score" : "none", rule: observed.rule, hazard, rows, notes };

  const rule = observed.rule ?? findRule(engine, observed, rows);
  if (!rule)
    notes.push(
      "No cut scores were given and exits follow none, so the chance of exit depends on each year's score itself.",
    );
  else if (!observed.rule) {
    const cuts = [...rule].map(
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
  rows: number[],
): Map<number, number> | null {
  const cuts = engine.findExitThresholds({
    cases: {
      group: rows.map((row) => cohort.grade[row]),
      score: rows.map((row) => score[row]),
      outcome: rows.map((row) => exited[row]),
    },
    groups: gradeSlots(cohort),
  });
  return cuts && new Map([...cuts.entries()].filter(([, cut]) => !Number.isNaN(cut)));
}
