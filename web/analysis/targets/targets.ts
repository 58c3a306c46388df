// Every student's target for next spring, and whether each past test met its own.

import { InputError } from "../../base/problem.ts";
import { countOf, quote } from "../../base/wording.ts";
import { LAST_GRADE } from "../../cohort/cohort.ts";
import { enrolledStudents, nextTestOf } from "../../cohort/enrollment.ts";
import { clockOf, lastRowOf, lastYearOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { GivenTargets } from "../../io/cuts/read-targets.ts";
import { BUILT_IN_TESTS } from "../../standards/known-tests.ts";
import { levelText, newStandardsOf } from "../../standards/ladders.ts";
import { onlyStateGiving, stateNamed } from "../../standards/states.ts";
import type { Observed } from "../design/observe.ts";
import type { Forecaster } from "../forecast/forecaster.ts";
import { estimatedLevelAt } from "../rules/estimate-overall.ts";
import { type Bands, bandsOf } from "./bands.ts";
import { targetChances } from "./chances.ts";
import { OUT_OF_YEARS, type Path, pathOf } from "./paths.ts";
import { NOT_JUDGED, type Targets } from "./results.ts";
import { TARGET_RULES, TARGET_YEARS, type TargetChoices, type TargetRule } from "./rules.ts";

export interface TargetSetting {
  rule: TargetRule;
  bands: Bands;
  path: Path;
  about: Targets["about"];
}

/** A rule's bands, or else why it does not fit the files. */
function bandsFor(
  observed: Observed,
  offer: ReturnType<typeof bandsOf>,
  { path, bands: name, test }: TargetRule,
  given: GivenTargets | null,
): Bands | string {
  const { cohort } = observed;
  if (path.kind === "given") {
    if (!given)
      return "There is no file of targets. Add one, with the columns student and target level or target score.";
    const hasHalves = given.levels.some((text) => /^[23][lh]$/i.test(text));
    const bands = (hasHalves && offer.halves) || (offer.usual as Bands);
    return (given.levels.length === 0 && bands.whyNoScores) || bands;
  }
  const bands = (test ?? cohort.standard.id) === cohort.standard.id && offer[name ?? "usual"];
  if (!bands)
    return `That rule is for ${BUILT_IN_TESTS.find(({ id }) => id === test)?.name ?? "another test"}.`;
  const row = cohort.grade.findIndex((_, one) => bands.at(one) >= 0 || estimatedLevelAt(observed, one) > 0);
  if (row < 0)
    return "Targets count from levels, and the files have none. Add a column of levels, or name the test.";
  const hasTop = cohort.grade.some(
    (grade, one) => bands.top({ grade, spring: cohort.year?.[one] ?? null }) > 0,
  );
  return hasTop
    ? bands
    : "Equal steps lead to the level that exits, which is not known. Choose your state's exit rule.";
}

const countsFromFirst = ({ path }: TargetRule): boolean => path.kind === "steps" || path.kind === "table";

/** Null where no rule was chosen and none fits. One that was chosen and does not fit is refused. */
export function chooseTargets(
  observed: Observed,
  { target, targetYears, firstLevels = {} }: TargetChoices,
  given: GivenTargets | null,
): TargetSetting | null {
  const offered = bandsOf(observed);
  const offers = TARGET_RULES.map((rule) => ({ rule, bands: bandsFor(observed, offered, rule, given) }));
  const fitting = offers.filter(({ bands }) => typeof bands !== "string");
  const years = targetYears ?? TARGET_YEARS.usual;
  // Years that are chosen ask for equal steps, in place of a rule that has years of its own.
  const states = fitting.find(
    ({ rule }) =>
      rule.id === stateNamed(observed.cohort.state)?.target && !(targetYears && countsFromFirst(rule)),
  );
  const usual =
    fitting.find(({ rule }) => rule.path.kind === "given") ??
    states ??
    fitting.find(({ rule }) => !rule.test || onlyStateGiving(observed.cohort.standard)?.target === rule.id);
  const offer = target === undefined ? usual : offers.find(({ rule }) => rule.id === target);
  if (!offer) return null;
  const { rule, bands } = offer;
  if (typeof bands === "string") {
    const [message, ...fix] = bands.split(/(?<=\.) /);
    throw new InputError({
      message: `Targets cannot be set by ${quote(rule.name)}. ${message}`,
      fix: fix.join(" ") || "Choose another rule.",
    });
  }
  return {
    rule,
    bands,
    path: pathOf(observed, rule, bands, { years, given, firstLevels }),
    about: {
      rule: rule.id,
      years,
      firstLevels,
      asked: { target, targetYears },
      isChosen: target !== undefined || rule.path.kind === "given" || offer === states,
      countsFromFirst: countsFromFirst(rule),
      offered: fitting.map((one) => one.rule.id),
      description: describe(observed, rule, bands, years, given),
      source: rule.path.kind === "given" && given ? given.file : rule.source,
    },
  };
}

function describe(
  { cohort }: Observed,
  { path, name }: TargetRule,
  bands: Bands,
  years: number,
  given: GivenTargets | null,
): string {
  if (path.kind === "given") return `from ${given?.file}`;
  if (path.kind === "table") return `from ${name}, by the first band and the years since`;
  const highest = cohort.standard.levels?.names?.at(-1) ?? "the highest";
  if (path.kind === "every-year") return `up a level, or at ${highest}, in ${path.band} of the four domains`;
  if (path.kind === "nextBand") return bands.upOne ?? "up one band from the spring before";
  const spring = cohort.year && Number(lastYearOf(cohort)) + 1;
  const tops = new Set(
    [...new Set(cohort.grade)].map((grade) => bands.top({ grade, spring })).filter((top) => top > 0),
  );
  const [top] = tops;
  const goal =
    tops.size === 1
      ? (bands.names?.[top - 1] ?? `level ${levelText(cohort.standard, top)}`)
      : "the exit level";
  if (!path.yearsByLevel) return `equal steps from the first level to ${goal} in ${countOf(years, "year")}`;
  const span = `${Math.min(...path.yearsByLevel)} to ${Math.max(...path.yearsByLevel)} years`;
  return `equal steps from ${path.resets ? "last spring's" : "the first"} level to ${goal}, in the ${span} that the first level allows`;
}

/** Without a forecaster there are no chances. */
export function setTargets(
  engine: Engine,
  observed: Observed,
  setting: TargetSetting,
  forecaster: Forecaster | null,
): Targets {
  const { cohort, enrollment } = observed;
  const { bands, path, about } = setting;
  const clock = clockOf(cohort);
  const owner = studentOfEachRow(cohort);
  const met = new Int8Array(owner.length).map((_, row) => {
    const goal = path(owner[row], row, clock[row], {
      grade: cohort.grade[row],
      spring: cohort.year?.[row] ?? null,
    });
    if (typeof goal === "string") return goal === OUT_OF_YEARS ? 0 : NOT_JUDGED;
    const above = goal.isScore ? bands.aboveScore(row, goal) : bands.at(row) - goal.band;
    return Number.isNaN(above) ? NOT_JUDGED : Number(above >= 0);
  });

  const count = cohort.studentIds.length;
  const [band, score] = [0, 1].map(() => new Float64Array(count).fill(Number.NaN));
  const [reason, isFirstLevelUnknown] = [new Uint8Array(count), new Uint8Array(count)];
  const reasons: (string | null)[] = [null];
  const metLast = new Int8Array(count).map((_, student) =>
    nextTestOf(cohort, student).years === 1 ? met[lastRowOf(cohort, student)] : NOT_JUDGED,
  );
  const current = enrolledStudents(enrollment);
  for (const student of current) {
    const next = nextTestOf(cohort, student);
    const end = cohort.firstRow[student + 1];
    const goal =
      next.grade > LAST_GRADE
        ? `Grade ${LAST_GRADE} is the last one.`
        : path(student, end, clock[end - 1] + next.years, next);
    if (typeof goal === "string") {
      reason[student] = reasons.includes(goal) ? reasons.indexOf(goal) : reasons.push(goal) - 1;
      continue;
    }
    [band[student], score[student]] = [goal.band, goal.score];
    isFirstLevelUnknown[student] = Number(goal.isFirstLevelUnknown ?? false);
  }
  const chance = forecaster && targetChances(engine, observed, forecaster, current, { band, score }, bands);
  return {
    about,
    notes: notesOn(observed, setting, isFirstLevelUnknown.filter(Boolean).length),
    names: bands.names,
    band,
    score,
    chance,
    metLast,
    isFirstLevelUnknown,
    reason,
    reasons,
    met,
  };
}

function notesOn({ cohort }: Observed, { rule }: TargetSetting, late: number): string[] {
  const reset = newStandardsOf(cohort.standard).find(
    (spring) => spring > cohort.coverage.years[0] && spring <= Number(lastYearOf(cohort)) + 1,
  );
  return [
    late > 0 &&
      `${countOf(late, "student")} may have been tested before their first test in the files, from which their targets count. Add earlier years or the state's own targets, or type their first levels, to be sure of them.`,
    countsFromFirst(rule) &&
      reset !== undefined &&
      `The levels were set afresh in spring ${reset}. Targets count from each first level as it was reported, and your state may have reset them.`,
    rule.caveat,
  ].filter((note) => typeof note === "string");
}
