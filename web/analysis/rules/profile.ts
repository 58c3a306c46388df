// One test's levels and status, from the columns that hold every test's.

import { orNull } from "../../base/arrays.ts";
import { listed } from "../../base/wording.ts";
import { DOMAINS, type Domain, gradeLabel, reportedScoreAt, type ScoreColumn } from "../../cohort/cohort.ts";
import type { Profiles } from "../../engine/values.ts";
import { NOT_DETERMINED, type Standard, statusesOf } from "../../standards/standard.ts";
import type { DomainResult, Profile } from "./results.ts";

export type DomainScores = Pick<ScoreColumn, "values" | "states">[];

// In the engine's order.
export const STATE_NAMES: DomainResult["state"][] = ["scored", "blank", "exempt", "notAttempted"];

export function profileOf(
  { scores, grade, standard }: { scores: DomainScores; grade: Int32Array; standard: Pick<Standard, "bands"> },
  profiles: Profiles,
  row: number,
): Profile {
  const results = DOMAINS.map((domain, index): [Domain, DomainResult] => [
    domain,
    {
      state: STATE_NAMES[scores[index].states[row]],
      score: orNull(reportedScoreAt(scores[index], row)),
      level: profiles.levels[index][row] || null,
      pointsNeeded: orNull(profiles.pointsNeeded[index][row]),
    },
  ]);
  const domains = Object.fromEntries(results) as Profile["domains"];
  const status = statusesOf(standard)[profiles.status[row]];
  return {
    domains,
    status,
    reason: status === NOT_DETERMINED ? whyNotDetermined(domains, grade[row]) : null,
    furthestDomain: DOMAINS[profiles.furthestDomain[row]] ?? null,
  };
}

function whyNotDetermined(domains: Profile["domains"], grade: number): string {
  const where = (test: (result: DomainResult) => boolean): string =>
    listed(DOMAINS.filter((domain) => test(domains[domain])));
  const notAttempted = where(({ state }) => state === "notAttempted");
  if (notAttempted) return `The student did not attempt ${notAttempted}.`;
  const blank = where(({ state, level }) => state === "blank" && level === null);
  if (blank) return `There is no score in ${blank}.`;
  const uncut = where(({ state, level }) => state === "scored" && level === null);
  if (uncut) return `The grade ${gradeLabel(grade)} cut scores for ${uncut} are not known.`;
  const isExempt = DOMAINS.every((domain) => domains[domain].state === "exempt");
  return isExempt ? "The student is exempt from every domain." : "The file says so.";
}
