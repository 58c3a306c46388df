// A student's target in any spring, from the tests before it.

import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { clockOf, lastYearOf } from "../../cohort/students.ts";
import { parseLevel } from "../../io/cells/score-codes.ts";
import type { GivenTargets } from "../../io/cuts/read-targets.ts";
import { inTenths } from "../../standards/ladders.ts";
import type { Observed } from "../design/observe.ts";
import type { Bands, Sitting } from "./bands.ts";
import type { TargetRule } from "./rules.ts";

export interface Goal {
  /** One of the two may be NaN. */
  band: number;
  score: number;
  /** It was set as a score, which a score of the same band may miss. */
  isScore?: boolean;
}

/** `time` is on the cohort's clock, and the student's rows before `end` come before it. A text says why there is none. */
export type Path = (student: number, end: number, time: number, sitting: Sitting) => Goal | string;

const NO_LEVEL = "No earlier test has a level to count from.";

export function pathOf(
  observed: Observed,
  { path }: TargetRule,
  bands: Bands,
  { years, given }: { years: number; given: GivenTargets | null },
): Path {
  const { cohort, enrollment } = observed;
  const clock = clockOf(cohort);
  const goalAt = (band: number, sitting: Sitting): Goal => ({
    band,
    score: bands.lowestScore(band, sitting),
  });
  const firstWithLevel = (student: number, end: number): number => {
    let row = cohort.firstRow[student];
    while (row < end && Number.isNaN(bands.at(row))) row++;
    return row;
  };
  switch (path.kind) {
    case "steps":
      return (student, end, time, sitting) => {
        const [first, top] = [firstWithLevel(student, end), bands.top(sitting)];
        if (first === end) return NO_LEVEL;
        if (Number.isNaN(top))
          return `The level that exits in grade ${gradeLabel(sitting.grade)} is not known.`;
        const start = Math.min(top, bands.at(first));
        const exact = start + (top - start) * Math.min(1, (time - clock[first]) / years);
        // The small amount keeps round-off from raising a target that lands on a step.
        return goalAt(inTenths(bands.step * Math.ceil(exact / bands.step - 1e-9)), sitting);
      };
    case "nextBand":
      return (student, end, time, sitting) => {
        const before =
          end > cohort.firstRow[student] && clock[end - 1] === time - 1 ? bands.at(end - 1) : Number.NaN;
        if (Number.isNaN(before)) return "The rule needs a level from the spring before.";
        return goalAt(Math.min(before + 1, bands.top(sitting)), sitting);
      };
    case "table":
      return (student, end, time, sitting) => {
        const first = firstWithLevel(student, end);
        if (first === end) return NO_LEVEL;
        if (cohort.grade[first] - (clock[first] - enrollment.entry[student]) > path.lastEntryGrade)
          return `The state's table for students who began after grade ${path.lastEntryGrade} is not built in. A file of targets can supply them.`;
        const names = bands.names ?? [];
        const targets = path.targets[names[bands.at(first) - 1]];
        const year = Math.max(1, Math.min(targets.length, time - clock[first]));
        return goalAt(names.indexOf(targets[year - 1]) + 1, sitting);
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
