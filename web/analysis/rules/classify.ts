import { orNull } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { type Sequence, sequenceOf } from "../../base/sequence.ts";
import { everyIndex } from "../../base/typed-arrays.ts";
import { type Cohort, DOMAINS, NO_STATUS, ScoreState } from "../../cohort/cohort.ts";
import { type Results, resultsOf } from "../../cohort/measures.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Profiles } from "../../engine/values.ts";
import { NOT_DETERMINED } from "../../standards/standard.ts";
import { profileOf, STATE_NAMES } from "./profile.ts";
import { profileInputOf } from "./profile-input.ts";
import type { Classification, DomainResult, Profile } from "./results.ts";

/** Where the file gives a level or a status, it stands. */
export function classifyRows(engine: Engine, cohort: Cohort): Profiles {
  const profiles = engine.classify({ ...profileInputOf(cohort.standard, cohort), domains: cohort.scores });
  cohort.status?.forEach((status, row) => {
    if (status !== NO_STATUS) profiles.status[row] = status;
  });
  return profiles;
}

/** One result for each of these tests, or else for every test. */
export function classifyCohort(
  engine: Engine,
  cohort: Cohort,
  rows = everyIndex(cohort.grade.length),
): Sequence<Classification> {
  const overall = resultsOf(cohort, "score");
  const resultsAt = overall ? overallReader(cohort, overall) : profileReader(engine, cohort);
  const owner = studentOfEachRow(cohort);
  return sequenceOf(rows.length, (at) => ({
    student: cohort.studentIds[owner[rows[at]]],
    grade: cohort.grade[rows[at]],
    year: cohort.year?.[rows[at]] ?? null,
    ...resultsAt(rows[at]),
  }));
}

type Reader = (row: number) => Pick<Classification, "profile" | "overall">;

function profileReader(engine: Engine, cohort: Cohort): Reader {
  const profiles = classifyRows(engine, cohort);
  return (row) => ({ profile: profileOf(cohort, profiles, row), overall: null });
}

function overallReader(cohort: Cohort, overall: Results): Reader {
  const domains = DOMAINS.map((domain) => resultsOf(cohort, domain));
  if (domains.includes(null) && !cohort.grade.some((_, row) => overall.levelAt(row) > 0)) {
    throw new InputError({
      message:
        "Levels need a score in each of the four domains, or a test whose levels are known, and this cohort has one score.",
      fix: "Add the columns listening, reading, speaking and writing, or name the test.",
    });
  }
  const reason = `${cohort.test.name || "This test"} is judged by its overall score, and has no such status.`;
  const resultAt = (results: Results | null, row: number): DomainResult => ({
    state: STATE_NAMES[results?.stateAt(row) ?? ScoreState.blank],
    score: orNull(results?.reportedScoreAt(row) ?? Number.NaN),
    level: orNull(results?.levelAt(row) ?? Number.NaN),
    pointsNeeded: null,
  });
  return (row) => {
    const byDomain = Object.fromEntries(DOMAINS.map((domain, at) => [domain, resultAt(domains[at], row)]));
    const { score, level } = resultAt(overall, row);
    return {
      profile: {
        domains: byDomain as Profile["domains"],
        status: NOT_DETERMINED,
        reason,
        furthestDomain: null,
      },
      overall: { score, level },
    };
  };
}
