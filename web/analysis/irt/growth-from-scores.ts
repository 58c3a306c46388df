import { countBy, indices } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { countOf } from "../../base/wording.ts";
import { type Cohort, DOMAINS, gradeLabel, type ScoreColumn } from "../../cohort/cohort.ts";
import { clockOf, everyStudent, lastYearOf, rowsOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { judgedMeasuresOf } from "../../standards/standard.ts";
import {
  type Growth,
  type GrowthReport,
  type StudentGrowth,
  summariseGrowth,
  withoutPercentile,
  withPercentile,
} from "./growth.ts";
import { matrixOfRows } from "./matrices.ts";
import { withoutShrinkage } from "./shrinkage.ts";

export const MOST_PRIOR_YEARS = 5;
const FEWEST_PEERS = 30;
// With fewer, a model of all the domains would be too sure of itself.
const PEERS_PER_PARAMETER = 10;
const NO_TEST = -1;

export interface GrowthOptions {
  priorYears?: number;
  /** The file's last, unless given. */
  currentYear?: number;
  /** For scores that come without standard errors. */
  reliability?: number;
}

interface History {
  student: string;
  school: string | null;
  /** The current test's row in the cohort, then those of one, two and more years before. */
  rows: number[];
}

interface Setting {
  engine: Engine;
  cohort: Cohort;
  histories: History[];
  reliability?: number;
  /** Domains whose errors are known to be independent, so that each may borrow from the others. */
  together: ScoreColumn[] | null;
}

/** For each student tested in the current year, among those who went from the same grade to the same grade. */
export function growthFromScores(
  engine: Engine,
  cohort: Cohort,
  options: GrowthOptions = {},
  arePosteriorMeans = false,
): GrowthReport {
  const measures = judgedMeasuresOf(cohort.standard);
  const columns = cohort.scores.slice(0, measures.length);
  const isMean = measures.length > 1;
  const { reliability, priorYears = 1, currentYear: year = lastYearOf(cohort) } = options;
  const withErrors = columns.map((column) =>
    column.errors?.some((error) => !Number.isNaN(error)) ? column : { ...column, errors: null },
  );
  if (reliability === undefined && withErrors.some(({ errors }) => !errors)) {
    throw new InputError({
      message:
        "Growth percentiles need the standard error of each score, and the file does not have them all.",
      fix: "Add the column score_se (or listening_se and so on), or give the test's reliability.",
      option: "reliability",
    });
  }
  const histories = historiesOf(cohort, year, priorYears);
  const isShrunk = arePosteriorMeans && withErrors.every(({ errors }) => errors);
  const measured = isShrunk ? withoutShrinkage(engine, cohort, withErrors) : withErrors;
  const together = isShrunk && isMean ? measured : null;
  const setting = { engine, cohort, histories, reliability, together };
  const whole = growthIn(setting, isMean ? "overall" : "score", measured);
  if (!whole) {
    throw new TooLittleData(
      `No growth percentile can be given. It takes ${FEWEST_PEERS} students of one grade with scores in ${year ?? "their last grade"} and the year before, whose scores vary by more than their standard errors.`,
    );
  }
  const domains = DOMAINS.filter((domain) => measures.includes(domain)).flatMap(
    (domain, d) => growthIn(setting, domain, [measured[d]]) ?? [],
  );
  const untested = cohort.studentIds.length - histories.length;
  const reasons = countBy(
    whole.students.flatMap(({ reason }) => reason ?? []),
    (reason) => reason,
  );
  const lacksError = ({ values, errors }: ScoreColumn, row: number) =>
    errors && Number.isNaN(errors[row]) && !Number.isNaN(values[row]);
  const notes = [
    `Percentiles are for ${year ?? "each student's last test"}, given ${countOf(priorYears, "prior year")}, among this file's students in the same grades. They are not state norms.`,
    isMean && "Overall growth is in the mean of the four domains.",
    isShrunk &&
      "These scores are Exitcast's own estimates, which are pulled toward the average. That has been allowed for.",
    withErrors.some(({ errors }) => !errors) &&
      `Scores without standard errors are taken to have a reliability of ${reliability} within each grade.`,
    histories.some(({ rows }) => rows.some((row) => withErrors.some((column) => lacksError(column, row)))) &&
      "A score that lacks its standard error is given the typical one of its grade.",
    untested > 0 && `Not listed: ${countOf(untested, "student")} with no test in ${year}.`,
    ...[...reasons].map(([reason, count]) => `No percentile for ${countOf(count, "student")}. ${reason}`),
  ].filter((note): note is string => Boolean(note));
  return { ...whole, domains, simulated: cohort.simulated, notes };
}

function historiesOf(cohort: Cohort, year: number | null, priorYears: number): History[] {
  if (year !== null && !cohort.year) {
    throw new InputError({
      message: `The file has no year column in which to find ${year}.`,
      fix: "Add one, or do not choose a year.",
    });
  }
  const time = clockOf(cohort);
  return everyStudent(cohort).flatMap((student) => {
    const own = rowsOf(cohort, student);
    const now = year ?? time[own[own.length - 1]];
    const rows = indices(priorYears + 1).map(
      (back) => own.findLast((row) => time[row] === now - back) ?? NO_TEST,
    );
    if (rows[0] === NO_TEST) return [];
    // Scales differ by grade, so an earlier test counts only if it is the one that the peers took.
    const inStep = rows.map((row, back) =>
      back < 2 || cohort.grade[row] === cohort.grade[rows[1]] - back + 1 ? row : NO_TEST,
    );
    return {
      student: cohort.studentIds[student],
      school: cohort.schools[cohort.school[rows[0]]] ?? null,
      rows: inStep,
    };
  });
}

/** Growth in the mean of `columns`. Null if nobody gets a percentile. */
function growthIn(setting: Setting, measure: string, columns: ScoreColumn[]): Growth | null {
  const { engine, cohort, histories, reliability, together } = setting;
  const isScored = (row: number) =>
    row !== NO_TEST && columns.every(({ values }) => !Number.isNaN(values[row]));
  const results = new Map<History, StudentGrowth>();
  const peerGroups = new Map<string, History[]>();
  for (const history of histories) {
    const [now, before] = history.rows;
    if (!isScored(now)) results.set(history, withoutPercentile(history, "The current score is missing."));
    else if (!isScored(before))
      results.set(history, withoutPercentile(history, "There is no score from the year before."));
    else {
      const step = `grade ${gradeLabel(cohort.grade[before])} to grade ${gradeLabel(cohort.grade[now])}`;
      if (!peerGroups.get(step)?.push(history)) peerGroups.set(step, [history]);
    }
  }

  const correlations: number[] = [];
  for (const [step, peers] of peerGroups) {
    const occasions = [...peers[0].rows.keys()]
      .filter((back) => peers.filter(({ rows }) => isScored(rows[back])).length >= FEWEST_PEERS)
      .reverse();
    const table = (values: Float64Array) =>
      matrixOfRows(
        peers.map(({ rows }) =>
          occasions.map((back) => (isScored(rows[back]) ? values[rows[back]] : Number.NaN)),
        ),
      );
    const measuresOf = (some: ScoreColumn[]) =>
      some.map(({ values, errors }) => ({ scores: table(values), errors: errors && table(errors) }));
    const jointly = (all: ScoreColumn[]) => {
      const size = all.length * occasions.length;
      if (peers.length < (PEERS_PER_PARAMETER * size * (size + 3)) / 2) return null;
      const weights = all.map((column) => (columns.includes(column) ? 1 / columns.length : 0));
      return engine.growthFromScores({ measures: measuresOf(all), weights });
    };
    const isEnough = peers.length >= FEWEST_PEERS;
    const growth = isEnough
      ? ((together && jointly(together)) ??
        engine.growthFromScores({ measures: measuresOf(columns), reliability }))
      : null;
    const reason = isEnough
      ? `From ${step}, standard errors are missing or as large as the differences between students.`
      : `Fewer than ${FEWEST_PEERS} students were in the same grades in both years.`;
    for (const [at, peer] of peers.entries())
      results.set(peer, growth ? withPercentile(peer, growth, at) : withoutPercentile(peer, reason));
    if (growth) for (const _ of peers) correlations.push(growth.correlation);
  }
  if (correlations.length === 0) return null;
  return summariseGrowth(
    engine,
    measure,
    correlations,
    histories.flatMap((history) => results.get(history) ?? []),
  );
}
