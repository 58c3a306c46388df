import { DOMAINS, type Domain, ScoreState } from "../io/cohort.ts";
import { orNull } from "./arrays.ts";
import { type ExitRule, scoreOf } from "./exit-rule.ts";
import type { Observed } from "./observe.ts";
import type { DomainOutlook, StudentForecast } from "./results.ts";

/** From the engine's figures for the spring after `lastRow`. */
export function domainOutlooksOf(
  { cohort, scores }: Observed,
  rule: ExitRule,
  lastRow: number,
  next: { expectedScores: number[]; conditionChances: number[] },
): Pick<StudentForecast, "domains" | "inTheWay"> {
  const conditions = rule.weights.map(scoreOf);
  const outlooks = DOMAINS.map((_, domain): DomainOutlook | null => {
    if (cohort.scores[domain].states[lastRow] === ScoreState.exempt) return null;
    const margin = scores[domain][lastRow];
    return {
      chance: orNull(next.conditionChances[conditions.indexOf(domain)] ?? Number.NaN),
      pointsNeeded: orNull(Math.max(0, -margin)),
      expectedGain: orNull(next.expectedScores[domain] - margin),
    };
  });
  // Under a composite with no minimums, no domain has a chance of its own, and the lowest one weighs most.
  const standing = outlooks.map((outlook, domain) =>
    outlook ? (outlook.chance ?? next.expectedScores[domain]) : Infinity,
  );
  return {
    domains: Object.fromEntries(DOMAINS.map((domain, index) => [domain, outlooks[index]])) as Record<
      Domain,
      DomainOutlook | null
    >,
    inTheWay: DOMAINS[standing.indexOf(Math.min(...standing))],
  };
}
