import type { Engine } from "../engine/engine.ts";
import type { Profiles } from "../engine/values.ts";
import {
  type Cohort,
  DOMAINS,
  type Domain,
  gradeLabel,
  hasDomains,
  NO_STATUS,
  ScoreState,
  STATUSES,
} from "../io/cohort.ts";
import type { Cuts, DomainCuts } from "../io/cuts.ts";
import { elpa21Cuts } from "../io/elpa21-cuts.ts";
import { InputError } from "../io/problem.ts";
import { orNull } from "./arrays.ts";
import { listed } from "./phrases.ts";
import type { Classification, DomainResult, Profile } from "./results.ts";
import { everyStudent, gradeSlots, rowsOf } from "./students.ts";

// In the engine's order.
const STATES: DomainResult["state"][] = ["scored", "blank", "exempt", "notAttempted"];
const CUTS_PER_DOMAIN = 4;

export function domainCutsOr(cuts: Cuts | null): DomainCuts {
  if (cuts?.kind === "score") {
    throw new InputError({
      file: cuts.source,
      message: "These cuts are for one score, but the cohort has four domains.",
      fix: "Give cuts with the columns grade, domain, level2, level3, level4 and level5, or none to use ELPA21's.",
    });
  }
  return cuts ?? elpa21Cuts();
}

/** Where the file gives a level or a status, it stands. */
export function classifyRows(engine: Engine, cohort: Cohort, cuts: DomainCuts): Profiles {
  const grades = gradeSlots(cohort);
  const values = new Float64Array(grades * DOMAINS.length * CUTS_PER_DOMAIN).fill(Number.NaN);
  for (const { grade, domain, lowestScores } of cuts.rows) {
    if (grade < grades)
      values.set(lowestScores, (grade * DOMAINS.length + DOMAINS.indexOf(domain)) * CUTS_PER_DOMAIN);
  }
  const profiles = engine.classify({
    grade: cohort.grade,
    domains: cohort.scores,
    cuts: { rows: grades * DOMAINS.length, columns: CUTS_PER_DOMAIN, values },
  });
  cohort.scores.forEach(({ levels, states }, domain) => {
    levels?.forEach((level, row) => {
      if (Number.isInteger(level) && states[row] === ScoreState.scored) profiles.levels[domain][row] = level;
    });
  });
  cohort.status?.forEach((status, row) => {
    if (status !== NO_STATUS) profiles.status[row] = status;
  });
  return profiles;
}

export function profileOf(cohort: Cohort, profiles: Profiles, row: number): Profile {
  const results = DOMAINS.map((domain, index): [Domain, DomainResult] => [
    domain,
    {
      state: STATES[cohort.scores[index].states[row]],
      score: orNull(cohort.scores[index].values[row]),
      level: profiles.levels[index][row] || null,
      pointsNeeded: orNull(profiles.pointsNeeded[index][row]),
    },
  ]);
  const domains = Object.fromEntries(results) as Profile["domains"];
  const status = STATUSES[profiles.status[row]];
  return {
    domains,
    status,
    reason: status === "Not determined" ? whyNotDetermined(domains, cohort.grade[row]) : null,
    furthestDomain: DOMAINS[profiles.furthestDomain[row]] ?? null,
  };
}

function whyNotDetermined(domains: Profile["domains"], grade: number): string {
  const where = (test: (result: DomainResult) => boolean): string =>
    listed(DOMAINS.filter((domain) => test(domains[domain])));
  const notAttempted = where(({ state }) => state === "notAttempted");
  if (notAttempted) return `The student did not attempt ${notAttempted}.`;
  const blank = where(({ state }) => state === "blank");
  if (blank) return `There is no score in ${blank}.`;
  const uncut = where(({ state, level }) => state === "scored" && level === null);
  if (uncut) return `The grade ${gradeLabel(grade)} cut scores for ${uncut} are not known.`;
  const isExempt = DOMAINS.every((domain) => domains[domain].state === "exempt");
  return isExempt ? "The student is exempt from every domain." : "The file says so.";
}

/** One result per test. */
export function classifyCohort(engine: Engine, cohort: Cohort, cuts: Cuts | null): Classification[] {
  if (!hasDomains(cohort)) {
    throw new InputError({
      message: "Levels and status need a score in each of the four domains, and this cohort has one score.",
      fix: "Add the columns listening, reading, speaking and writing.",
    });
  }
  const profiles = classifyRows(engine, cohort, domainCutsOr(cuts));
  return everyStudent(cohort).flatMap((student) =>
    rowsOf(cohort, student).map((row) => ({
      student: cohort.studentIds[student],
      grade: cohort.grade[row],
      year: cohort.year?.[row] ?? null,
      profile: profileOf(cohort, profiles, row),
    })),
  );
}
