// What an exit rule asks, in levels.

import { listed } from "../base/wording.ts";
import { holdsIn, type Spring } from "./cuts.ts";
import { gradeLabel } from "./grades.ts";
import { kindOf } from "./kinds.ts";
import { levelText } from "./ladders.ts";
import {
  type Condition,
  DOMAINS,
  isForGrade,
  type Requirement,
  type Route,
  type ScoreName,
  type TestDefinition,
} from "./test-definition.ts";

export function overallRequirement(level: number): Requirement {
  return { routes: [{ conditions: [{ of: ["score"], level }] }] };
}

export function routesAt({ routes }: Pick<Requirement, "routes">, grade: number, spring: Spring): Route[] {
  return routes.filter((route) => isForGrade(route, grade) && holdsIn(route, spring));
}

/** The lowest level that a route names for the score, and NaN if none names it. */
export function levelAskedOf(routes: Route[], of: ScoreName): number {
  const levels = routes.flatMap(({ conditions }) =>
    conditions.flatMap((condition) => (condition.of.includes(of) ? condition.level : [])),
  );
  return levels.length > 0 ? Math.min(...levels) : Number.NaN;
}

function isOnOverall({ of }: Condition): boolean {
  return of.every((name) => name === "score");
}

/** The overall level below which no route is met. NaN if there is no route. */
export function overallLevelOf(routes: Route[]): number {
  const levels = routes.map(({ conditions }) =>
    Math.max(1, ...conditions.filter(isOnOverall).map(({ level }) => level)),
  );
  return levels.length > 0 ? Math.min(...levels) : Number.NaN;
}

/** What the routes ask beyond `overallLevelOf`. None if that level is enough. */
export function furtherRoutes(routes: Route[]): Route[] {
  const lowest = overallLevelOf(routes);
  const further = routes.map(({ conditions }) => ({
    conditions: conditions.filter((condition) => !isOnOverall(condition) || condition.level > lowest),
  }));
  return further.some(({ conditions }) => conditions.length === 0) ? [] : further;
}

type Test = Pick<TestDefinition, "judgedBy" | "levels" | "rating">;

function describeCondition(test: Test, { of, level, count = of.length }: Condition): string {
  const reached = `level ${levelText(test, level)}`;
  const names = of.map((name) => (name === "score" ? "overall" : name));
  if (names.length === 1) return `${names[0]} ${reached}`;
  if (DOMAINS.every((domain) => of.includes(domain)))
    return `${reached} in ${count === of.length ? "all four" : `${count} of the four`} domains`;
  return `${reached} in ${count === of.length ? "" : `${count} of `}${listed(names)}`;
}

function inGrades({ grades }: { grades?: [number, number] }): string {
  if (!grades) return "";
  const [first, last] = grades.map(gradeLabel);
  return first === last ? ` in grade ${first}` : ` in grades ${first} to ${last}`;
}

/** A phrase, to go inside a sentence. */
export function describeRoutes(test: Test, routes: Route[]): string {
  const { levelInWords } = kindOf(test);
  return routes
    .map((route) => {
      const springs = `${route.from ? ` from spring ${route.from}` : ""}${route.until ? ` until spring ${route.until}` : ""}`;
      const conditions = route.conditions.map(
        (one) => levelInWords?.(test, one.level) ?? describeCondition(test, one),
      );
      return listed(conditions) + inGrades(route) + springs;
    })
    .join(", or ");
}
