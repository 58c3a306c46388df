import type { Engine } from "../engine/engine.ts";
import type { Profiles } from "../engine/values.ts";
import { type Cohort, DOMAINS, hasDomains, UNKNOWN_OUTCOME } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { InputError } from "../io/problem.ts";
import { countBy, distinctSorted } from "./arrays.ts";
import { classifyRows, domainCutsOr } from "./classify.ts";
import { counted, gradesNamed } from "./phrases.ts";
import { everyStudent, lastRowOf } from "./students.ts";

/** A cohort as the model sees it: a time, one score and an outcome per row. */
export interface Observed {
  cohort: Cohort;
  /** As the user gave them. */
  cuts: Cuts | null;
  time: Float64Array;
  score: Float64Array;
  scoreLabel: string;
  /** The lowest score that meets the exit rule, for the grades where it is known. */
  rule: Map<number, number> | null;
  cutSources: string[];
  /** Without an exit column this is worked out from the rule, and without a rule it is all unknown. */
  exited: Int32Array;
  profiles: Profiles | null;
  notes: string[];
}

type Scoring = Pick<Observed, "score" | "scoreLabel" | "rule" | "cutSources" | "profiles" | "notes">;

export function observe(engine: Engine, cohort: Cohort, cuts: Cuts | null): Observed {
  const scoring = hasDomains(cohort) ? scoreByDomains(engine, cohort, cuts) : scoreAsGiven(cohort, cuts);
  const uncut = distinctSorted(cohort.grade).filter((grade) => scoring.rule?.has(grade) === false);
  if (uncut.length > 0) {
    scoring.notes.push(
      `The cut scores for ${gradesNamed(uncut)} are not all known. A cuts file can supply them.`,
    );
  }
  const exited = cohort.exited ?? exitsByRule(cohort, scoring);
  return { cohort, cuts, time: cohort.time ?? yearsSinceFirstTest(cohort), exited, ...scoring };
}

function scoreAsGiven(cohort: Cohort, cuts: Cuts | null): Scoring {
  if (cuts?.kind === "domains") {
    throw new InputError({
      message: "These cuts are for four domains, but the cohort has one score.",
      fix: "Give cuts with the columns grade and cut, or add the columns listening, reading, speaking and writing.",
    });
  }
  return {
    score: cohort.scores[0].values,
    scoreLabel: "Score",
    rule: cuts?.byGrade ?? null,
    cutSources: cuts ? [cuts.source] : [],
    profiles: null,
    notes: [],
  };
}

function scoreByDomains(engine: Engine, cohort: Cohort, cuts: Cuts | null): Scoring {
  const table = domainCutsOr(cuts);
  const profiles = classifyRows(engine, cohort, table);
  const grades = new Set(cohort.grade);
  const complete = [...countBy(table.rows, ({ grade }) => grade)].filter(
    ([, domains]) => domains === DOMAINS.length,
  );
  return {
    score: profiles.lowestMargin,
    scoreLabel: "Points from level 4 in the lowest domain",
    rule: new Map(complete.map(([grade]) => [grade, 0])),
    cutSources: [...new Set(table.rows.filter(({ grade }) => grades.has(grade)).map(({ source }) => source))],
    profiles,
    notes: [
      "Each test is modelled by one score: the distance to level 4 in the domain that is furthest from it.",
    ],
  };
}

function yearsSinceFirstTest(cohort: Cohort): Float64Array {
  const clock = cohort.year ?? cohort.grade;
  const time = new Float64Array(clock.length);
  for (const student of everyStudent(cohort)) {
    const first = cohort.firstRow[student];
    for (let row = first; row < cohort.firstRow[student + 1]; row++) time[row] = clock[row] - clock[first];
  }
  return time;
}

function exitsByRule(cohort: Cohort, { score, rule, notes }: Scoring): Int32Array {
  const exited = new Int32Array(score.length).fill(UNKNOWN_OUTCOME);
  if (!rule) return exited;
  let testedAgain = 0;
  for (const student of everyStudent(cohort)) {
    const last = lastRowOf(cohort, student);
    for (let row = cohort.firstRow[student]; row <= last; row++) {
      const margin = score[row] - (rule.get(cohort.grade[row]) ?? Number.NaN);
      if (row < last || !Number.isNaN(margin)) exited[row] = row === last && margin >= 0 ? 1 : 0;
      if (row < last && margin >= 0) testedAgain++;
    }
  }
  notes.push(
    "The file has no exit column, so a student whose last test meets the exit rule is counted as exited.",
  );
  if (testedAgain > 0) {
    notes.push(
      `${counted(testedAgain, "test")} met the rule but the student was tested again later. Forecasts are of meeting the rule; add an exit column to forecast actual exits.`,
    );
  }
  return exited;
}
