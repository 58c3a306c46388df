import { DOMAINS, type Domain } from "../../cohort/cohort.ts";
import type { StudentSummary } from "./student-table.ts";

export const STRONG_LEVEL = 4;

/**
 * The one that is most likely to be in the way next spring, or without a forecast the one furthest behind. A domain that
 * is strong now may slip, but it is not named while another is still weak.
 */
export function domainToWorkOn({ forecast, profile, results }: StudentSummary): Domain | null {
  const levelOf = (domain: Domain) => (profile?.domains ?? results?.parts)?.[domain]?.level ?? null;
  const weak = DOMAINS.filter((domain) => (levelOf(domain) ?? Infinity) < STRONG_LEVEL);
  const named = forecast?.inTheWay ?? profile?.furthestDomain ?? results?.toWorkOn ?? null;
  if (named === null || weak.length === 0 || (levelOf(named) ?? 0) < STRONG_LEVEL) return named;
  const prospectOf = (domain: Domain): number => {
    const outlook = forecast?.domains?.[domain];
    return outlook?.chance ?? outlook?.expectedLevel ?? Number(levelOf(domain));
  };
  return weak.reduce((lowest, domain) => (prospectOf(domain) < prospectOf(lowest) ? domain : lowest));
}
