// What is said of a child's results on tests that are not modeled: a screener, the alternate test, an earlier test.

import { DOMAINS } from "../../cohort/cohort.ts";
import { hasAnnualResult, type OtherResult } from "../../cohort/other-results.ts";
import { schoolYearOf } from "../../io/class/typed-class.ts";

/** A screener's year is the school year in which it was given, and it is seldom given in spring. */
export function whenTaken({ kind, spring }: OtherResult): string | null {
  if (spring === null) return null;
  return kind === "screener" ? schoolYearOf(spring) : String(spring);
}

/** Its overall level, or else what it has. */
export function outcomeWords({ level, score, domainLevels }: OtherResult): string {
  if (level !== null) return /^\p{L}{3}/u.test(level) ? level : `level ${level}`;
  if (score !== null) return `score ${score}`;
  return (
    DOMAINS.flatMap((domain, at) => (domainLevels[at] ? `${domain} ${domainLevels[at]}` : [])).join(", ") ||
    "no result"
  );
}

export function resultWords(result: OtherResult): string {
  return `${[result.test, whenTaken(result)].filter(Boolean).join(", ")}: ${outcomeWords(result)}`;
}

/** Why a child with no result of the test in use has no forecast and no target. */
export function whyNotModeled(results: OtherResult[]): string {
  if (!hasAnnualResult(results)) return "No test yet.";
  return results.findLast(({ kind }) => kind !== "screener")?.kind === "alternate"
    ? "The alternate test has its own levels, and is not forecast."
    : "Earlier results are from another test. A forecast follows the first result on this one.";
}
