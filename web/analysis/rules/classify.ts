import { InputError } from "../../base/problem.ts";
import { type Sequence, sequenceOf } from "../../base/sequence.ts";
import { type Cohort, hasDomains, NO_STATUS, ScoreState } from "../../cohort/cohort.ts";
import type { Cuts, DomainCuts } from "../../cohort/cuts.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Profiles } from "../../engine/values.ts";
import { cutsByTest } from "./cuts-by-test.ts";
import { domainCutsOr } from "./kinds.ts";
import { profileOf } from "./profile.ts";
import type { Classification } from "./results.ts";

/** Where the file gives a level or a status, it stands. */
export function classifyRows(engine: Engine, cohort: Cohort, cuts: DomainCuts): Profiles {
  const profiles = engine.classify({ ...cutsByTest(cuts, cohort), domains: cohort.scores });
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

/** One result per test. */
export function classifyCohort(engine: Engine, cohort: Cohort, cuts: Cuts | null): Sequence<Classification> {
  if (!hasDomains(cohort)) {
    throw new InputError({
      message: "Levels and status need a score in each of the four domains, and this cohort has one score.",
      fix: "Add the columns listening, reading, speaking and writing.",
    });
  }
  const profiles = classifyRows(engine, cohort, domainCutsOr(cuts));
  const owner = studentOfEachRow(cohort);
  return sequenceOf(owner.length, (row) => ({
    student: cohort.studentIds[owner[row]],
    grade: cohort.grade[row],
    year: cohort.year?.[row] ?? null,
    profile: profileOf(cohort, profiles, row),
  }));
}
