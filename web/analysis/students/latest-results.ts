// Each student's latest results on a test that is judged by its overall score, as they were reported.

import { orNull } from "../../base/arrays.ts";
import { type Cohort, DOMAINS, type Domain, LAST_GRADE, PARTS, type Part } from "../../cohort/cohort.ts";
import { requirementIn } from "../../cohort/cuts.ts";
import { nextTestOf } from "../../cohort/enrollment.ts";
import { commonScaleOf, resultsOf } from "../../cohort/measures.ts";
import { inSpring } from "../../cohort/periods.ts";
import { lastRowsOf } from "../../cohort/students.ts";
import { inTenths } from "../../standards/ladders.ts";
import { isForGrade, type ScoreName } from "../../standards/test-definition.ts";
import type { Observed } from "../design/observe.ts";
import {
  comingTestOf,
  domainProspectsFor,
  goalsFor,
  NO_DOMAIN,
  pointsCounterFor,
} from "../rules/domain-prospects.ts";
import { type ExitRule, ruleCutsAt } from "../rules/exit-rule.ts";
import { STATE_NAMES } from "../rules/profile.ts";
import type { DomainResult } from "../rules/results.ts";
import { levelChangeReaderOf } from "./level-changes.ts";

/** The overall score's or a part's. `pointsNeeded` is to `goalCut`. */
export interface LatestResult extends DomainResult {
  /** In levels, since the test a year before, and by the newer test's standard. */
  change: number | null;
  /** What next spring asks, as a level and as a score. A part that the rule does not name has the overall's level. */
  goalLevel: number | null;
  goalCut: number | null;
}

type ResultColumns = Record<Exclude<keyof LatestResult, "state">, Float32Array> & { state: Uint8Array };

/** An entry per student. */
export interface LatestResults {
  overall: ResultColumns;
  parts: Partial<Record<Part, ResultColumns>>;
  /** By the latest test alone. A forecast has its own. */
  toWorkOn: Int8Array;
  /** The rule is not met, and the overall level is one from which staff may exit a student. */
  isForStaff: Uint8Array;
}

function columnsFor(
  cohort: Cohort,
  of: ScoreName,
  goalAt: (student: number) => { level: number; cut: number },
): ResultColumns | null {
  const results = resultsOf(cohort, of);
  if (!results) return null;
  const lastRows = lastRowsOf(cohort);
  const column = (valueAt: (row: number, student: number) => number) =>
    new Float32Array(lastRows.length).map((_, student) => valueAt(lastRows[student], student));
  const isLast = (student: number) => nextTestOf(cohort, student).grade > LAST_GRADE;
  const goalCut = column((_, student) => (isLast(student) ? Number.NaN : goalAt(student).cut));
  const pointsTo = pointsCounterFor(cohort, of);
  const changeOf = levelChangeReaderOf(cohort, of);
  return {
    state: new Uint8Array(column(results.stateAt)),
    score: column(results.scoreAt),
    level: column(results.levelAt),
    change: column((_, student) => changeOf(student)),
    goalLevel: column((_, student) => (isLast(student) ? Number.NaN : goalAt(student).level)),
    goalCut,
    pointsNeeded: column((row, student) => pointsTo(results.scoreAt(row), student, goalCut[student])),
  };
}

/** `rule` is the one that forecasts use, which may have been found in the files' exits. */
export function tabulateLatestResults(
  { cohort, cuts, metRule }: Observed,
  rule: ExitRule | null,
): LatestResults | null {
  const requirement = requirementIn(cuts);
  const byLevel = goalsFor(cohort, requirement, "score");
  const { toReported } = commonScaleOf(cohort);
  const overall = columnsFor(cohort, "score", (student) => {
    const { grade, spring } = comingTestOf(cohort, student);
    const cut =
      cuts?.kind === "score" && requirement
        ? inSpring(cuts, spring).byGrade.get(grade)
        : toReported(ruleCutsAt(rule, grade, spring)?.[0] ?? Number.NaN, grade, spring);
    return { level: byLevel(student).level, cut: cut ?? Number.NaN };
  });
  if (!overall) return null;
  const parts = PARTS.flatMap((part) => {
    const columns = columnsFor(cohort, part, goalsFor(cohort, requirement, part));
    return columns ? [[part, columns] as const] : [];
  });
  const prospectsOf = domainProspectsFor(cohort, requirement);
  const band = requirement?.staffDecideFrom;
  const lastRows = lastRowsOf(cohort);
  return {
    overall,
    parts: Object.fromEntries(parts),
    toWorkOn: new Int8Array(lastRows.length).map(
      (_, student) => prospectsOf?.(student, Number.NaN).toWorkOn ?? NO_DOMAIN,
    ),
    isForStaff: new Uint8Array(lastRows.length).map((_, student) => {
      const row = lastRows[student];
      const isInBand =
        band && isForGrade(band, cohort.grade[row]) && inTenths(overall.level[student]) >= band.level;
      return Number(isInBand === true && metRule?.[row] !== 1);
    }),
  };
}

/** Single precision keeps about seven digits, and what follows them is noise. */
const asTyped = (value: number): number | null => orNull(Number(value.toPrecision(7)));

function resultAt(columns: ResultColumns, index: number): LatestResult {
  return {
    state: STATE_NAMES[columns.state[index]],
    score: asTyped(columns.score[index]),
    level: asTyped(columns.level[index]),
    change: asTyped(columns.change[index]),
    goalLevel: asTyped(columns.goalLevel[index]),
    goalCut: asTyped(columns.goalCut[index]),
    pointsNeeded: asTyped(columns.pointsNeeded[index]),
  };
}

export interface StudentResults {
  overall: LatestResult;
  parts: Partial<Record<Part, LatestResult>>;
  toWorkOn: Domain | null;
  isForStaff: boolean;
}

export function studentResultsAt(
  { overall, parts, toWorkOn, isForStaff }: LatestResults,
  index: number,
): StudentResults {
  return {
    overall: resultAt(overall, index),
    parts: Object.fromEntries(
      Object.entries(parts).map(([part, columns]) => [part, resultAt(columns, index)]),
    ),
    toWorkOn: DOMAINS[toWorkOn[index]] ?? null,
    isForStaff: isForStaff[index] === 1,
  };
}
