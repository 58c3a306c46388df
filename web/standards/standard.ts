// The standard: a test's definition with the exit rule in force, and the cuts that take the place of its own.

import { type Cut, holdsIn, type Measure, type Spring } from "./cuts.ts";
import { kindOf } from "./kinds.ts";
import { ladderOf, scoreForLevel } from "./ladders.ts";
import { levelAskedOf, overallLevelOf, routesAt } from "./requirement.ts";
import { converterFor, scaleAt } from "./scales.ts";
import type { Requirement, Route, ScoreName, TestDefinition } from "./test-definition.ts";
import { ruleInForce, type WhatIf } from "./what-if.ts";

/** Plain data, so that it passes between threads and is saved with a model. A definition alone is one too. */
export interface Standard extends TestDefinition {
  /** Where two hold, the later one wins. */
  patches?: Cut[];
  whatIf?: WhatIf;
  /** How far each domain usually lies from the overall score, by grade and then domain, and one test's SD about that. */
  domainGaps?: { byGrade: number[][]; sd: number };
  /** A second test that is forecast too, and the grades in which exit needs a pass in it. */
  secondTest?: { name: string; grades: number[] };
}

export function patched(standard: Standard, cuts: Cut[]): Standard {
  return cuts.length > 0 ? { ...standard, patches: [...(standard.patches ?? []), ...cuts] } : standard;
}

/** The scores that a test is judged by, which are those that are modeled. Its other scores are parts. */
export function judgedMeasuresOf(test: Pick<Standard, "judgedBy">): readonly ScoreName[] {
  return kindOf(test).judged;
}

export const NOT_DETERMINED = "Not determined";

/** In the engine's order: the last is the one that exits. */
export function statusesOf({ bands = [] }: Pick<Standard, "bands">): string[] {
  return [NOT_DETERMINED, ...bands.map(({ name }) => name)];
}

/** The ways to exit in a grade and spring. In coming springs they are a what-if's, if there is one. */
export function routesOf(standard: Standard, grade: number, spring: Spring): Route[] {
  const rule = ruleInForce(standard);
  return rule ? routesAt(rule, grade, spring) : [];
}

/** The ways in which staff may exit a student who meets no route. */
export function staffRoutesOf({ staffRoutes = [], staffDecideFrom: band }: Requirement): Route[] {
  return band
    ? [...staffRoutes, { grades: band.grades, conditions: [{ of: ["score"], level: band.level }] }]
    : staffRoutes;
}

/** The score that exits, where it was given as a score and not as a level. */
export function exitCutOf(standard: Standard, of: Measure, grade: number, spring: Spring): Cut | undefined {
  return standard.patches?.findLast(
    (cut) => cut.level === undefined && cut.of === of && cut.grade === grade && holdsIn(cut, spring),
  );
}

/** Whether anything says what exit takes. */
export function hasExitRule({ rule, patches = [] }: Standard): boolean {
  return (
    rule !== undefined || patches.some(({ of, level, score }) => of === "score" && !level && score !== null)
  );
}

/** What a score should reach. Either number is NaN where it is unknown. */
export interface Goal {
  /** The one that the rule names for the score, or else the overall's. */
  level: number;
  /** As that spring reports scores. */
  cut: number;
  isAsked: boolean;
}

export function goalOf(standard: Standard, of: ScoreName, grade: number, spring: Spring): Goal {
  const routes = routesOf(standard, grade, spring);
  const asked = of === "score" ? overallLevelOf(routes) : levelAskedOf(routes, of);
  const level = asked || overallLevelOf(routes);
  const given = exitCutOf(standard, of, grade, spring);
  if (!given)
    return { level, cut: scoreForLevel(ladderOf(standard, of, grade, spring), level), isAsked: asked > 0 };
  const [own, wanted] = [given.onScaleOf ?? spring, spring].map((when) => scaleAt(standard, when));
  return {
    level,
    cut: converterFor(standard, of)(given.score ?? Number.NaN, grade, own, wanted),
    isAsked: true,
  };
}
