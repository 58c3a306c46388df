// Which cells of a score report the form asks for.

import type { CutEdit } from "../../../analysis/rules/choices.ts";
import { measureTitle } from "../../../analysis/students/fields.ts";
import type { AboutModel } from "../../../analysis/students/results.ts";
import { DOMAINS, type Domain, scoreNamesFor } from "../../../cohort/cohort.ts";
import { domainCutsOf, levelCutsIn } from "../../../cohort/cuts.ts";
import type { Role } from "../../../io/columns/columns.ts";
import { ladderOf } from "../../../standards/ladders.ts";
import type { ScoreName, TestDefinition } from "../../../standards/test-definition.ts";
import { scoreTitle } from "../../wording/scale.ts";

export type Field = [role: Role, label: string];

/** Results come out in late spring, so until May the latest are those of the year before. */
export function latestSpring(today = new Date()): number {
  return today.getFullYear() - Number(today.getMonth() < 4);
}

export function domainsWithoutCuts(test: TestDefinition, grades: number[]): Domain[] {
  const cuts = domainCutsOf(test);
  return DOMAINS.filter((domain) => grades.some((grade) => !levelCutsIn(cuts, grade, domain)));
}

/** A score where one is needed, and the reported level where no cut gives it. `parts` are those that the rule names. */
export function fieldsFor(
  test: TestDefinition,
  model: AboutModel | null,
  grades: number[],
  spring: number,
  parts: ScoreName[],
): Field[] {
  const levelOf = (part: Exclude<ScoreName, "score">): Field => [
    `${part}_level`,
    `${measureTitle(part)} level`,
  ];
  if (test.judgedBy === "domains") {
    const uncut = model ? [] : domainsWithoutCuts(test, grades);
    return [...DOMAINS.map((domain): Field => [domain, measureTitle(domain)]), ...uncut.map(levelOf)];
  }
  const named = parts.filter((part) => part !== "score");
  const scores = scoreNamesFor(model?.scores ?? 1) as Role[];
  if (!test.levels) return scores.map((role) => [role, scoreTitle(role)]);
  const isListed = grades.every((grade) => ladderOf(test, "score", grade, spring));
  return [
    ...scores.map((role): Field => [role, role === "score" ? "Overall score" : scoreTitle(role)]),
    ...(isListed ? [] : [["level", "Overall level"] satisfies Field]),
    ...(model ? named : []).map((part): Field => [part, `${measureTitle(part)} score`]),
    ...[...new Set([...DOMAINS, ...named])].map(levelOf),
  ];
}

/** From a text such as "413, 455, 498, 581" for each domain. */
export function editsFrom(texts: Partial<Record<Domain, string>>, grade: number): CutEdit[] {
  return DOMAINS.flatMap((of) =>
    (texts[of]?.match(/\d+/g) ?? []).map((cut, at) => ({ grade, of, level: at + 2, score: Number(cut) })),
  );
}
