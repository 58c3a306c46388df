// A rule that is only supposed. It takes the real rule's place in coming springs.

import { InputError } from "../base/problem.ts";
import { listed } from "../base/wording.ts";
import { kindOf } from "./kinds.ts";
import { describeRoutes } from "./requirement.ts";
import { DOMAINS, type Domain, type Requirement, type TestDefinition } from "./test-definition.ts";

/** Exit by the weighted mean of the domains, each counted in points from the cut of the level that exits. */
export interface Composite {
  weights: Record<Domain, number>;
  cut: number;
  /** That every domain must reach as well. 1 asks for nothing. */
  minimumLevel: number;
}

/** The level that exits, on average. */
export const EVEN_COMPOSITE: Composite = {
  weights: { listening: 25, speaking: 25, reading: 25, writing: 25 },
  cut: 0,
  minimumLevel: 1,
};

/** Another rule in levels from a spring on, or a composite. */
export interface WhatIf {
  rule?: Requirement & { from: number };
  composite?: Composite;
}

type Supposing = TestDefinition & { whatIf?: WhatIf };

/** The real rule, and from its first spring a supposed one. */
export function ruleInForce({ rule: real, whatIf }: Supposing): Requirement | undefined {
  if (!real || !whatIf?.rule) return real;
  const { from, routes } = whatIf.rule;
  return {
    ...real,
    routes: [
      ...real.routes.map((route) => ({ ...route, until: Math.min(route.until ?? Infinity, from - 1) })),
      ...routes.map((route) => ({ ...route, from: Math.max(route.from ?? 0, from) })),
    ],
  };
}

/** The level from which the domains' points are counted: the lowest that the real rule names. */
export function goalLevelOf({ rule }: TestDefinition): number {
  return Math.min(...(rule?.routes ?? []).flatMap(({ conditions }) => conditions.map(({ level }) => level)));
}

/** A few words. Null while the real rule holds. */
export function nameWhatIf(standard: Supposing): string | null {
  const { rule, composite } = standard.whatIf ?? {};
  if (!composite) return rule ? describeRoutes(standard, rule.routes) : null;
  const { weights, cut, minimumLevel } = composite;
  const minimum = minimumLevel > 1 ? `, with level ${minimumLevel} in every domain` : "";
  return `a composite of ${listed(DOMAINS.map((domain) => `${domain} ${weights[domain]}`))} at ${cut} points from level ${goalLevelOf(standard)}${minimum}`;
}

export function describeWhatIf(standard: Supposing): string | null {
  const name = nameWhatIf(standard);
  return (
    name &&
    `What if: in coming springs, exit goes by ${name}. This is not the real rule, by which past tests are still judged.`
  );
}

export function withComposite<Test extends Supposing>(standard: Test, composite: Composite): Test {
  const refuse = (message: string, fix: string): never => {
    throw new InputError({ message, fix });
  };
  const { weights, cut, minimumLevel } = composite;
  const values = DOMAINS.map((domain) => weights[domain]);
  const [goal, highest] = [goalLevelOf(standard), standard.levels?.highest ?? 0];
  const unfit = kindOf(standard).whyNoComposite(standard);
  if (unfit) throw new InputError(unfit);
  if (!values.every((weight) => Number.isFinite(weight) && weight >= 0) || !values.some(Boolean)) {
    refuse(
      "A composite needs a weight of 0 or more for each domain, and one above 0.",
      "Give weights such as 15, 15, 35 and 35.",
    );
  }
  if (!(Math.abs(cut) <= 300)) {
    refuse(
      `A composite's cut is in points from level ${goal}, between -300 and 300.`,
      `Give 0 to ask for level ${goal} on average.`,
    );
  }
  if (!(Number.isInteger(minimumLevel) && minimumLevel >= 1 && minimumLevel <= highest))
    refuse(`The minimum level runs from 1 to ${highest}.`, "Give 1 for no minimum.");
  return { ...standard, whatIf: { composite } };
}
