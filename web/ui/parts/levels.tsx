import type { VNode } from "preact";
import type { DomainResult, Profile } from "../../analysis/rules/results.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { SCORE_STATES } from "../wording/students.ts";

export const EXIT_LEVEL = 4;

function spoken({ level, state }: DomainResult): string {
  return level === null ? SCORE_STATES[state].words.toLowerCase() : `level ${level}`;
}

/** The four levels, in the order in which a profile is written. */
export function Levels({ profile: { domains } }: { profile: Profile }): VNode {
  const label = DOMAINS.map((domain) => `${domain} ${spoken(domains[domain])}`).join(", ");
  return (
    <span class="levels" role="img" aria-label={label}>
      {DOMAINS.map((domain) => {
        const { level, state } = domains[domain];
        return (
          <span key={domain} class={(level ?? 0) >= EXIT_LEVEL ? "reached" : undefined}>
            {level ?? SCORE_STATES[state].mark}
          </span>
        );
      })}
    </span>
  );
}
