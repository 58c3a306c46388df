// The four cuts per grade and domain: from a table where the file bears it out, else from the file.

import { distinctSorted } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { countOf } from "../../base/wording.ts";
import { type Cohort, DOMAINS, type Domain, gradeLabel } from "../../cohort/cohort.ts";
import {
  type DomainCuts,
  describeBracket,
  domainCutsOf,
  type LevelCuts,
  levelCutsIn,
} from "../../cohort/cuts.ts";
import { mapPeriods, periodAt, periodsOf } from "../../cohort/periods.ts";
import { gradesOf } from "../../cohort/students.ts";
import { gradesNamed } from "../../standards/grades.ts";
import { DEFAULT_TEST } from "../../standards/known-tests.ts";
import { isForGrade, type TestDefinition } from "../../standards/test-definition.ts";
import { across, type CutCheck, checkCut, countLevels, isClosed, LevelCounts, nearest } from "./bracket.ts";
import { type CutEdit, FROM_LEVELS, TYPED_IN } from "./choices.ts";
import { type CutsWithNotes, correctionNote, someOf } from "./notes.ts";

const LEVELS = [2, 3, 4, 5];
const PROFICIENT = LEVELS.indexOf(4);

export function resolveDomainCuts(cohort: Cohort, latest: DomainCuts, edits: CutEdit[]): CutsWithNotes {
  const notes = new Set<string>();
  const cuts = mapPeriods(latest, (table): DomainCuts => {
    const resolved = resolvePeriod(cohort, table, latest, edits);
    for (const note of resolved.notes) notes.add(note);
    return { kind: "domains", rows: resolved.rows };
  });
  return { cuts, notes: [...notes] };
}

/** A cut is checked against the tests of every spring in which it is the same, and an edit holds for as long. */
function resolvePeriod(
  cohort: Cohort,
  table: DomainCuts,
  latest: DomainCuts,
  allEdits: CutEdit[],
): { rows: LevelCuts[]; notes: string[] } {
  const grades = gradesOf(cohort);
  const periods = periodsOf(latest);
  const isSameIn = (other: DomainCuts, grade: number, domain: string): boolean =>
    levelCutsIn(other, grade, domain)?.lowestScores.join() ===
    levelCutsIn(table, grade, domain)?.lowestScores.join();
  const edits = allEdits.filter(({ grade, of }) => isSameIn(latest, grade, of));
  const rows = table.rows.filter(({ grade }) => !grades.includes(grade));
  const corrections: string[] = [];
  let misplaced = 0;

  DOMAINS.forEach((domain, index) => {
    const { values, levels } = cohort.scores[index];
    const sameGrades = periods.map(
      (period) => new Set(grades.filter((grade) => isSameIn(period.table, grade, domain))),
    );
    const isCounted = (row: number) =>
      sameGrades[periodAt(periods, cohort.year?.[row])].has(cohort.grade[row]);
    const counts = withSharedGradesPooled(
      cohort.standard,
      countLevels(cohort.grade, values, levels, isCounted),
    );
    for (const grade of grades) {
      const isHere = (other: { grade: number }) => other.grade === grade;
      const listed = levelCutsIn(table, grade, domain);
      const typed = LEVELS.map(
        (level) =>
          edits.findLast((edit) => isHere(edit) && edit.of === domain && edit.level === level)?.score,
      );
      const expected = typed.map((score, at) =>
        score === undefined ? (listed?.lowestScores[at] ?? null) : score,
      );
      if (typed.some((score) => score !== undefined))
        checkTyped(expected, `Grade ${gradeLabel(grade)} ${domain}`);
      const checks = LEVELS.map((level, at) => checkCut(counts.get(grade), level, expected[at]));
      if (checks.some(({ confirmed, bracket }) => confirmed === null && !bracket)) continue;

      const lowestScores = placeCuts(checks, expected, usualSteps(domain));
      const sources = checks.map(({ bracket }, at) =>
        bracket ? FROM_LEVELS : typed[at] ? TYPED_IN : listed?.source,
      );
      const row: LevelCuts = { grade, domain, lowestScores, source: [...new Set(sources)].join("; ") };
      if (checks.some(({ bracket }) => bracket)) row.brackets = checks.map(({ bracket }) => bracket);
      rows.push(row);
      checks.forEach((check, at) => {
        misplaced += check.misplaced;
        if (!check.bracket || expected[at] === null) return;
        corrections.push(
          `grade ${gradeLabel(grade)} ${domain} level ${LEVELS[at]} is ${describeBracket(check.bracket)}, not ${expected[at]}`,
        );
      });
    }
  });
  rows.sort((a, b) => a.grade - b.grade || DOMAINS.indexOf(a.domain) - DOMAINS.indexOf(b.domain));
  const notes = [...correctionNote(corrections), ...estimateNotes(rows)];
  if (misplaced > 0) {
    notes.push(
      'Some levels in the files fit no single set of cuts, as when cuts change between years. The files\' own levels are shown, and forecasts use the cuts that agree with most of them. A cuts file can give each change in a column "from".',
    );
  }
  return { rows, notes };
}

function checkTyped(cuts: (number | null)[], place: string): void {
  const known = cuts.filter((cut) => cut !== null);
  if (known.every((cut, at) => cut >= 100 && cut <= 999 && (at === 0 || cut > known[at - 1]))) return;
  throw new InputError({
    message: `${place} has the cut scores ${known.join(", ")}.`,
    fix: "Each needs three digits, and they must rise from level 2 to level 5.",
  });
}

/** Grades that share their cuts give narrower brackets together, unless the file says otherwise. */
function withSharedGradesPooled(
  { gradesSharingCuts }: TestDefinition,
  counts: Map<number, LevelCounts>,
): Map<number, LevelCounts> {
  const grades = [...counts].filter(
    ([grade]) => gradesSharingCuts && isForGrade({ grades: gradesSharingCuts }, grade),
  );
  const pooled = new LevelCounts();
  for (const [, own] of grades) pooled.addAll(own);
  const agree = LEVELS.every(
    (level) =>
      pooled.bracket(level).misplaced ===
      grades.reduce((sum, [, own]) => sum + own.bracket(level).misplaced, 0),
  );
  return agree ? new Map([...counts, ...grades.map(([grade]) => [grade, pooled] as const)]) : counts;
}

const steps = new Map<Domain, number[]>();

/** The mean distance from each of the default test's published cuts to the next. */
function usualSteps(domain: Domain): number[] {
  if (!steps.has(domain)) {
    const published = domainCutsOf(DEFAULT_TEST).rows.filter((row) => row.domain === domain);
    const mean = (at: number) =>
      published.reduce((sum, row) => sum + row.lowestScores[at], 0) / published.length;
    steps.set(
      domain,
      [1, 2, 3].map((at) => Math.round(mean(at) - mean(at - 1))),
    );
  }
  return steps.get(domain) ?? [];
}

/** A bracket with one end, as for a level that nobody reached, gets a usual step from the cut beside it. */
function placeCuts(
  checks: CutCheck[],
  expected: (number | null)[],
  step: number[],
): LevelCuts["lowestScores"] {
  const cuts = checks.map(({ confirmed, bracket }, at) => {
    if (!bracket) return confirmed ?? Number.NaN;
    if (!isClosed(bracket)) return nearest(bracket, expected[at] ?? Number.NaN);
    // Where nobody has a level in between, two cuts share a bracket.
    const sharing = checks.filter((other) => other.bracket?.below === bracket.below);
    return across(bracket, (sharing.indexOf(checks[at]) + 1) / (sharing.length + 1));
  });
  const placeOpen = (at: number, guess: number) => {
    const { bracket } = checks[at];
    if (bracket && Number.isNaN(cuts[at])) cuts[at] = nearest(bracket, guess);
  };
  if (cuts.every(Number.isNaN)) {
    // Everybody has one level: start from the cut just above them, or for level 5 the one just below.
    const at = checks.findIndex(({ bracket }) => bracket?.reached === null);
    const { below, reached } = checks.at(at)?.bracket ?? {};
    placeOpen(at < 0 ? LEVELS.length - 1 : at, below ?? reached ?? 0);
  }
  for (let at = 1; at < cuts.length; at++) placeOpen(at, cuts[at - 1] + step[at - 1]);
  for (let at = cuts.length - 2; at >= 0; at--) placeOpen(at, cuts[at + 1] - step[at]);
  return cuts.sort((a, b) => a - b) as LevelCuts["lowestScores"];
}

function estimateNotes(rows: LevelCuts[]): string[] {
  const estimated = rows.filter(({ brackets }) => brackets);
  if (estimated.length === 0) return [];
  const decisive = estimated.flatMap(({ grade, domain, brackets }) => {
    const bracket = brackets?.[PROFICIENT];
    return bracket ? { bracket, name: `grade ${gradeLabel(grade)} ${domain}` } : [];
  });
  const widths = decisive.flatMap(({ bracket }) =>
    isClosed(bracket) ? Math.ceil(bracket.reached - bracket.below) : [],
  );
  const open = decisive.filter(({ bracket }) => !isClosed(bracket));
  const grades = gradesNamed(distinctSorted(estimated.map(({ grade }) => grade)));
  const precision =
    widths.length > 0
      ? ` The widest bracket for level 4 spans ${countOf(Math.max(...widths), "point")}.`
      : "";
  return [
    `Some cut scores for ${grades} are estimates with no published source: each lies between the highest score of one level in your files and the lowest of the next.${precision}`,
    ...(open.length > 0
      ? [
          `The files show only one side of the level 4 cut for ${someOf(open.map(({ name, bracket }) => `${name} (${describeBracket(bracket)})`))}. Points needed and forecasts there are rough until you supply the cut.`,
        ]
      : []),
  ];
}
