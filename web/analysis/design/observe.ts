import { indices } from "../../base/arrays.ts";
import { everyIndex, extentOf, pick } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import {
  type Cohort,
  DOMAINS,
  hasDomains,
  scoreNamesFor,
  UNKNOWN_OUTCOME,
  UNKNOWN_YEAR,
} from "../../cohort/cohort.ts";
import type { Cuts, ScoreCuts } from "../../cohort/cuts.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { gradesNamed } from "../../cohort/phrases.ts";
import { clockOf, gradeSlots, gradesOf, lastRowOf, selectStudents } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { columnBind } from "../../engine/matrices.ts";
import type { Profiles } from "../../engine/values.ts";
import { classifyRows } from "../rules/classify.ts";
import {
  applyRule,
  type ExitRule,
  levelFourCutsOf,
  ruleOfDomains,
  ruleOfScores,
} from "../rules/exit-rule.ts";
import { checkSecondCuts, domainCutsOr, scoreCutsOf } from "../rules/kinds.ts";

/** Where the records begin. A student who is first seen at an edge may have been an English learner before. */
export interface ObservationWindow {
  firstYear: number | null;
  lowestGrade: number;
  /** A student who is first seen in a later grade is taken to have started in this one. */
  usualFirstGrade?: number;
}

/** A cohort as the model sees it: a time, scores and an outcome per row. */
export interface Observed {
  cohort: Cohort;
  /** As the user gave them. */
  cuts: Cuts | null;
  edges: ObservationWindow;
  /** Years since entry where that is known, and otherwise since the first test. */
  time: Float64Array;
  partway: Uint8Array;
  /** What is modelled. Domains are counted from the grade's level 4 cut, since their scale differs by grade. */
  scores: Float64Array[];
  scoreNames: string[];
  /** One number for a test, for summaries and baselines: the first score, or the lowest domain. */
  score: Float64Array;
  scoreLabel: string;
  rule: ExitRule | null;
  cutSources: string[];
  /** Per row, where there is a rule: 1, 0 or NaN. */
  metRule: Float64Array | null;
  /** Without an exit column this is worked out from the rule, and without a rule it is all unknown. */
  exited: Int32Array;
  profiles: Profiles | null;
  notes: string[];
}

type Scoring = Pick<
  Observed,
  "scores" | "scoreNames" | "score" | "scoreLabel" | "rule" | "cutSources" | "profiles"
>;

export function observe(
  engine: Engine,
  cohort: Cohort,
  cuts: Cuts | null,
  edges: ObservationWindow = edgesOf(cohort),
): Observed {
  const scoring = hasDomains(cohort)
    ? scoreByDomains(engine, cohort, cuts)
    : scoreAsGiven(cohort, scoreCutsOf(cuts));
  const notes: string[] = [];
  const uncut = gradesOf(cohort).filter((grade) => scoring.rule?.cuts.has(grade) === false);
  if (uncut.length > 0)
    notes.push(`The cut scores for ${gradesNamed(uncut)} are not all known. A cuts file can supply them.`);
  if (cuts?.kind === "domains" && cuts.composite)
    notes.push("Exit goes by the composite that was set, not by ELPA21's profile rule.");
  const metRule = scoring.rule && applyRule(engine, scoring.rule, cohort, columnBind(scoring.scores));
  const exited = cohort.exited ?? exitsByRule(cohort, metRule, notes);
  return { cohort, cuts, edges, ...timesOf(cohort, edges), ...scoring, metRule, exited, notes };
}

/** Some of the students, seen as they are among all of them. */
export function observeSome(engine: Engine, { cohort, cuts, edges }: Observed, students: number[]): Observed {
  return observe(engine, selectStudents(cohort, students), cuts, edges);
}

/** Of these rows, as a copy, or else of every row. */
export function occasionsOf({ cohort: { grade }, time, partway }: Observed, rows?: Int32Array): Occasions {
  return rows
    ? { row: rows, time: pick(time, rows), grade: pick(grade, rows), partway: pick(partway, rows) }
    : { row: everyIndex(time.length), time, grade, partway };
}

export function hasScore({ scores }: Observed, row: number): boolean {
  for (const column of scores) if (!Number.isNaN(column[row])) return true;
  return false;
}

function edgesOf(cohort: Cohort): ObservationWindow {
  return { firstYear: cohort.year && extentOf(cohort.year)[0], lowestGrade: extentOf(cohort.grade)[0] };
}

function scoreAsGiven(cohort: Cohort, cuts: ScoreCuts | null): Scoring {
  checkSecondCuts(cohort, cuts);
  const scores = cohort.scores.map(({ values }) => values);
  return {
    scores,
    scoreNames: scoreNamesFor(scores.length),
    score: scores[0],
    scoreLabel: "Score",
    rule: cuts && ruleOfScores(cuts, scores.length),
    cutSources: cuts ? [cuts.source] : [],
    profiles: null,
  };
}

function scoreByDomains(engine: Engine, cohort: Cohort, cuts: Cuts | null): Scoring {
  const table = domainCutsOr(cuts);
  const profiles = classifyRows(engine, cohort, table);
  const grades = new Set(gradesOf(cohort));
  const levelFour = indices(gradeSlots(cohort)).map((grade) => levelFourCutsOf(table, grade));
  return {
    scores: cohort.scores.map(({ values }, domain) =>
      values.map((value, row) => value - levelFour[cohort.grade[row]][domain]),
    ),
    scoreNames: [...DOMAINS],
    score: profiles.lowestMargin,
    scoreLabel: "Points from level 4 in the lowest domain",
    rule: ruleOfDomains(table),
    cutSources: [...new Set(table.rows.filter(({ grade }) => grades.has(grade)).map(({ source }) => source))],
    profiles,
  };
}

function timesOf(
  cohort: Cohort,
  { firstYear, lowestGrade, usualFirstGrade }: ObservationWindow,
): Pick<Observed, "time" | "partway"> {
  const { grade, year } = cohort;
  const clock = clockOf(cohort);
  const time = new Float64Array(clock.length);
  const partway = new Uint8Array(clock.length);
  for (let student = 0; student < cohort.studentIds.length; student++) {
    const first = cohort.firstRow[student];
    const entry = (year && cohort.entryYear?.[student]) ?? UNKNOWN_YEAR;
    const unseenYears = Math.max(0, grade[first] - (usualFirstGrade ?? Infinity));
    const start = entry === UNKNOWN_YEAR ? clock[first] - unseenYears : Math.min(entry, clock[first]);
    const atEdge =
      grade[first] <= lowestGrade || (year !== null && firstYear !== null && year[first] <= firstYear);
    for (let row = first; row < cohort.firstRow[student + 1]; row++) {
      time[row] = clock[row] - start;
      partway[row] = Number(entry === UNKNOWN_YEAR && grade[first] > 0 && atEdge);
    }
  }
  return { time: cohort.time ?? time, partway };
}

function exitsByRule(cohort: Cohort, metRule: Float64Array | null, notes: string[]): Int32Array {
  const exited = new Int32Array(cohort.grade.length).fill(UNKNOWN_OUTCOME);
  if (!metRule) return exited;
  let testedAgain = 0;
  for (let student = 0; student < cohort.studentIds.length; student++) {
    const last = lastRowOf(cohort, student);
    for (let row = cohort.firstRow[student]; row < last; row++) {
      exited[row] = 0;
      if (metRule[row] === 1) testedAgain++;
    }
    if (!Number.isNaN(metRule[last])) exited[last] = metRule[last];
  }
  notes.push(
    "The file has no exit column, so a student whose last test meets the exit rule is counted as exited.",
  );
  if (testedAgain > 0) {
    notes.push(
      `${countOf(testedAgain, "test")} met the rule but the student was tested again later. Forecasts are of meeting the rule; add an exit column to forecast actual exits.`,
    );
  }
  return exited;
}
