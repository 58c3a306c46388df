import { indices, orNull } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { type Sequence, sequenceOf } from "../../base/sequence.ts";
import { type Cohort, DOMAINS, hasDomains, NO_STATUS, ScoreState, STATUSES } from "../../cohort/cohort.ts";
import type { Cuts, DomainCuts } from "../../cohort/cuts.ts";
import { type Results, resultsOf } from "../../cohort/measures.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Profiles } from "../../engine/values.ts";
import { cutsByTest } from "./cuts-by-test.ts";
import { domainCutsOr } from "./kinds.ts";
import { profileOf, STATE_NAMES } from "./profile.ts";
import type { Classification, DomainResult, Profile } from "./results.ts";

/** Where the file gives a level or a status, it stands. */
export function classifyRows(engine: Engine, cohort: Cohort, cuts: DomainCuts): Profiles {
  const profiles = engine.classify({ ...cutsByTest(cuts, cohort), domains: cohort.scores });
  cohort.scores.forEach(({ levels, states }, domain) => {
    levels?.forEach((level, row) => {
      if (Number.isInteger(level) && states[row] === ScoreState.scored) profiles.levels[domain][row] = level;
    });
  });
  profiles.status.forEach((status, row) => {
    if (status === NOT_DETERMINED) completeByLevels(cohort, profiles, row);
  });
  profiles.lowestMargin.forEach((margin, row) => {
    if (Number.isNaN(margin)) doubtFurthest(cohort, profiles, row);
  });
  cohort.status?.forEach((status, row) => {
    if (status !== NO_STATUS) profiles.status[row] = status;
  });
  return profiles;
}

const NOT_DETERMINED = STATUSES.indexOf("Not determined");

/** For a test whose cuts are not all known. Reported levels can still give its status. */
function completeByLevels({ scores }: Cohort, profiles: Profiles, row: number): void {
  const taken = indices(scores.length).filter((domain) => scores[domain].states[row] !== ScoreState.exempt);
  const levels = taken.map((domain) => profiles.levels[domain][row]);
  if (levels.length === 0 || levels.includes(0)) return;
  const [lowest, highest] = [Math.min(...levels), Math.max(...levels)];
  profiles.status[row] = STATUSES.indexOf(
    lowest >= 4 ? "Proficient" : highest <= 2 ? "Emerging" : "Progressing",
  );
}

/** Points cannot be compared while a scored domain has no cuts. Its reported level can, if it has one. */
function doubtFurthest({ scores }: Cohort, profiles: Profiles, row: number): void {
  const scored = indices(scores.length).filter((domain) => scores[domain].states[row] === ScoreState.scored);
  if (scored.every((domain) => !Number.isNaN(profiles.pointsNeeded[domain][row]))) return;
  const levels = scored.map((domain) => profiles.levels[domain][row]);
  const lowest = Math.min(...levels);
  profiles.furthestDomain[row] = lowest > 0 && lowest < 4 ? scored[levels.indexOf(lowest)] : -1;
}

/** One result per test. */
export function classifyCohort(engine: Engine, cohort: Cohort, cuts: Cuts | null): Sequence<Classification> {
  const resultsAt = hasDomains(cohort) ? profileReader(engine, cohort, cuts) : overallReader(cohort);
  const owner = studentOfEachRow(cohort);
  return sequenceOf(owner.length, (row) => ({
    student: cohort.studentIds[owner[row]],
    grade: cohort.grade[row],
    year: cohort.year?.[row] ?? null,
    ...resultsAt(row),
  }));
}

type Reader = (row: number) => Pick<Classification, "profile" | "overall">;

function profileReader(engine: Engine, cohort: Cohort, cuts: Cuts | null): Reader {
  const profiles = classifyRows(engine, cohort, domainCutsOr(cuts, cohort.standard));
  return (row) => ({ profile: profileOf(cohort, profiles, row), overall: null });
}

function overallReader(cohort: Cohort): Reader {
  const overall = resultsOf(cohort, "score");
  const domains = DOMAINS.map((domain) => resultsOf(cohort, domain));
  if (!overall || (domains.includes(null) && !cohort.grade.some((_, row) => overall.levelAt(row) > 0))) {
    throw new InputError({
      message:
        "Levels need a score in each of the four domains, or a test whose levels are known, and this cohort has one score.",
      fix: "Add the columns listening, reading, speaking and writing, or name the test.",
    });
  }
  const reason = `${cohort.test.name || "This test"} is judged by its overall score, and has no such status.`;
  const resultAt = (results: Results | null, row: number): DomainResult => ({
    state: STATE_NAMES[results?.stateAt(row) ?? ScoreState.blank],
    score: orNull(results?.scoreAt(row) ?? Number.NaN),
    level: orNull(results?.levelAt(row) ?? Number.NaN),
    pointsNeeded: null,
  });
  return (row) => {
    const byDomain = Object.fromEntries(DOMAINS.map((domain, at) => [domain, resultAt(domains[at], row)]));
    const { score, level } = resultAt(overall, row);
    return {
      profile: {
        domains: byDomain as Profile["domains"],
        status: "Not determined",
        reason,
        furthestDomain: null,
      },
      overall: { score, level },
    };
  };
}
