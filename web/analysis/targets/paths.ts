// A student's target in any spring, from the tests before it.

import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { isEntryKnown } from "../../cohort/enrollment.ts";
import { clockOf, lastYearOf } from "../../cohort/students.ts";
import { parseLevel } from "../../io/cells/score-codes.ts";
import type { GivenTargets } from "../../io/cuts/read-targets.ts";
import { inTenths } from "../../standards/ladders.ts";
import type { Observed } from "../design/observe.ts";
import { estimatedLevelAt } from "../rules/estimate-overall.ts";
import type { Bands, Sitting } from "./bands.ts";
import type { FirstLevel, TargetRule } from "./rules.ts";

export interface Goal {
  /** One of the two may be NaN. */
  band: number;
  score: number;
  /** It was set as a score, which a score of the same band may miss. */
  isScore?: boolean;
  isFirstLevelUnknown?: boolean;
}

/** `time` is on the cohort's clock, and the student's rows before `end` come before it. A text says why there is none. */
export type Path = (student: number, end: number, time: number, sitting: Sitting) => Goal | string;

const NO_LEVEL = "No earlier test has a level to count from.";
const NONE_BEFORE = "The rule needs a level from the spring before.";

export const OUT_OF_YEARS = "The years that the state allows have run out, so no result counts as progress.";

/** Where a path begins. `time` is on the cohort's clock. */
interface Start {
  band: number;
  time: number;
  isKnown: boolean;
}

/** NaN for what is no band of this test. */
function bandNamed({ cohort }: Observed, { names }: Bands, text: string): number {
  const band = names
    ? names.findIndex((name) => name.toLowerCase() === text.toLowerCase()) + 1
    : Number(text.replace(",", "."));
  return band >= 1 && band <= (names?.length ?? cohort.standard.levels?.highest ?? 9) ? band : Number.NaN;
}

/** By student. One that is for nobody in these files is of no use, and does no harm. */
function typedStarts(
  observed: Observed,
  bands: Bands,
  typed: Record<string, FirstLevel>,
): Map<number, Start> {
  const { cohort, enrollment } = observed;
  const starts = new Map<number, Start>();
  for (const [id, { level, spring }] of Object.entries(typed)) {
    const student = cohort.studentIds.indexOf(id);
    if (student < 0 || !cohort.year) continue;
    const band = bandNamed(observed, bands, String(level));
    if (Number.isNaN(band) || spring > enrollment.firstTested[student])
      throw new InputError({
        message: `The first level of student ${quote(id)} cannot be ${quote(String(level))} in spring ${spring}.`,
        fix: "Give a level of this test, and a spring no later than their first test in the files.",
      });
    starts.set(student, { band, time: spring, isKnown: true });
  }
  return starts;
}

/** The first level that was typed, or else the first among a student's rows before `end`. */
function startReader(
  observed: Observed,
  bands: Bands,
  typed: Record<string, FirstLevel>,
): (student: number, end: number, time: number) => Start | null {
  const { cohort, enrollment } = observed;
  const clock = clockOf(cohort);
  const starts = typedStarts(observed, bands, typed);
  return (student, end, time) => {
    let row = cohort.firstRow[student];
    while (row < end && Number.isNaN(bands.at(row))) row++;
    const own = starts.get(student);
    if (own) return own.time < time ? own : null;
    if (row === end) return null;
    const isKnown =
      isEntryKnown(enrollment, student) && enrollment.entry[student] >= enrollment.firstTested[student];
    return { band: bands.at(row), time: clock[row], isKnown };
  };
}

interface PathChoices {
  years: number;
  given: GivenTargets | null;
  firstLevels: Record<string, FirstLevel>;
}

/** Where reported levels give no target for the coming test, estimated ones may. No past test is judged by such a target. */
export function pathOf(observed: Observed, rule: TargetRule, bands: Bands, choices: PathChoices): Path {
  const reported = pathBy(observed, rule, bands, choices);
  if (!observed.estimatedOverall || bands.names) return reported;
  const at = (row: number): number => bands.at(row) || estimatedLevelAt(observed, row);
  const estimated = pathBy(observed, rule, { ...bands, at }, choices);
  return (student, end, ...when) => {
    const goal = reported(student, end, ...when);
    return typeof goal === "string" && end === observed.cohort.firstRow[student + 1]
      ? estimated(student, end, ...when)
      : goal;
  };
}

function pathBy(
  observed: Observed,
  { path }: TargetRule,
  bands: Bands,
  { years, given, firstLevels }: PathChoices,
): Path {
  const { cohort, enrollment } = observed;
  const clock = clockOf(cohort);
  const goalAt = (band: number, sitting: Sitting): Goal => ({
    band,
    score: bands.lowestScore(band, sitting),
  });
  const bandBefore = (student: number, end: number, time: number): number =>
    end > cohort.firstRow[student] && clock[end - 1] === time - 1 ? bands.at(end - 1) : Number.NaN;
  const startOf = startReader(observed, bands, firstLevels);
  switch (path.kind) {
    case "steps":
      return (student, end, time, sitting) => {
        const [first, top] = [startOf(student, end, time), bands.top(sitting)];
        if (!first) return NO_LEVEL;
        if (Number.isNaN(top))
          return `The level that exits in grade ${gradeLabel(sitting.grade)} is not known.`;
        const { yearsByLevel = [years], resets } = path;
        const allowed = yearsByLevel[Math.min(yearsByLevel.length, Math.floor(first.band)) - 1];
        const elapsed = time - first.time;
        if (resets && elapsed > allowed) return OUT_OF_YEARS;
        const start = Math.min(top, resets && elapsed > 1 ? bandBefore(student, end, time) : first.band);
        if (Number.isNaN(start)) return NONE_BEFORE;
        const exact =
          start + (top - start) * Math.min(1, resets ? 1 / (allowed - elapsed + 1) : elapsed / allowed);
        // The small amount keeps round-off from raising a target that lands on a step.
        const goal = goalAt(inTenths(bands.step * Math.ceil(exact / bands.step - 1e-9)), sitting);
        // Once the years have run out, every start gives the same target.
        return { ...goal, isFirstLevelUnknown: !first.isKnown && elapsed < Math.max(...yearsByLevel) };
      };
    case "nextBand":
    case "every-year":
      return (student, end, time, sitting) => {
        const before = bandBefore(student, end, time);
        if (Number.isNaN(before)) return NONE_BEFORE;
        return goalAt("band" in path ? path.band : Math.min(before + 1, bands.top(sitting)), sitting);
      };
    case "table":
      return (student, end, time, sitting) => {
        const first = startOf(student, end, time);
        if (!first) return NO_LEVEL;
        const row = cohort.firstRow[student];
        if (
          cohort.grade[row] - (clock[row] - Math.min(first.time, enrollment.entry[student])) >
          path.lastEntryGrade
        )
          return `The state's table for students who began after grade ${path.lastEntryGrade} is not built in. A file of targets can supply them.`;
        const names = bands.names ?? [];
        const targets = path.targets[names[first.band - 1]];
        const year = Math.max(1, Math.min(targets.length, time - first.time));
        const longest = Math.max(...Object.values(path.targets).map(({ length }) => length));
        const goal = goalAt(names.indexOf(targets[year - 1]) + 1, sitting);
        return { ...goal, isFirstLevelUnknown: !first.isKnown && time - first.time < longest };
      };
    case "given":
      return givenPath(observed, bands, given as GivenTargets);
  }
}

function givenPath({ cohort }: Observed, bands: Bands, given: GivenTargets): Path {
  const { file, header, student: students, year, level, levels, score, rows } = given;
  const { highest = 9, step = 0.1 } = bands.names
    ? { highest: bands.names.length, step: 1 }
    : (cohort.standard.levels ?? {});
  const bandOf = levels.map((text) => {
    const named = bands.names?.findIndex((name) => name.toLowerCase() === text.toLowerCase());
    const band = named === undefined ? (parseLevel(text, cohort.standard.levels) ?? Number.NaN) : named + 1;
    return band >= 1 && band <= highest && (step < 1 || Number.isInteger(band)) ? band : Number.NaN;
  });
  const problems = new ProblemList();
  level.forEach((code, at) => {
    if (!Number.isNaN(bandOf[code])) return;
    problems.add({
      file,
      row: rows[at],
      column: header,
      message: `${quote(levels[code])} is not a level of this test.`,
      fix: bands.names ? `Write one of ${bands.names.join(", ")}.` : `Write a number from 1 to ${highest}.`,
    });
  });
  problems.throwIfAny();
  const coming = (lastYearOf(cohort) ?? -1) + 1;
  const keyOf = (student: number, spring: number): number => student * 10_000 + spring;
  const places = new Map<number, number>();
  students.forEach((student, at) => {
    const key = keyOf(student, (cohort.year && year[at]) || coming);
    const other = places.get(key);
    if (other !== undefined && (level[other] !== level[at] || !Object.is(score[other], score[at]))) {
      throw new InputError({
        file,
        row: rows[at],
        message: `Row ${rows[other]} gives this student another target for the same spring.`,
        fix: "Keep one of them, or add a column with the year of each.",
      });
    }
    places.set(key, at);
  });
  return (student, end, _, sitting) => {
    const isComing = end === cohort.firstRow[student + 1];
    const at = places.get(keyOf(student, sitting.spring ?? (isComing ? coming : -1)));
    if (at === undefined) return "The file of targets has none for this student and spring.";
    const band = bandOf[level[at]];
    if (Number.isNaN(score[at])) return { band, score: bands.lowestScore(band, sitting) };
    return { band: band ?? bands.ofScore(score[at], sitting), score: score[at], isScore: true };
  };
}
