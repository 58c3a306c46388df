// A choice stays while what it was about is unchanged. One that lapses is withdrawn, and the user is told.

import type { Check } from "../../app/tasks/files.ts";
import type { StatedCoverage } from "../../cohort/coverage.ts";
import { CLASS_RESULTS, CLASS_ROSTER } from "../../io/class/class-tables.ts";
import type { Inputs } from "../../worker/messages.ts";

const CORRECTED: Record<keyof StatedCoverage, string> = {
  firstYear: "the first spring",
  lastYear: "the newest spring",
  lowestGrade: "the lowest grade",
  awaitingSchools: "the schools that await results",
  hasHistories: "whether the files hold earlier tests",
};

const CHOSEN: Partial<Record<keyof Inputs, string>> = {
  test: "Your choice of test",
  exitRule: "Your exit rule",
  whatIf: "Your what-if",
  composite: "Your what-if",
  edits: "A cut score that you typed",
};

/** The corrections of whatever the files themselves show now as they did before. */
function correctionsKept(
  stated: StatedCoverage,
  before: StatedCoverage,
  now: StatedCoverage,
): StatedCoverage {
  const unchanged = (key: Exclude<keyof StatedCoverage, "awaitingSchools">) =>
    before[key] === now[key] && stated[key] !== undefined && { [key]: stated[key] };
  const awaits = ({ awaitingSchools = [] }: StatedCoverage, school: string) =>
    awaitingSchools.includes(school);
  const schools = new Set([stated, now].flatMap(({ awaitingSchools = [] }) => awaitingSchools));
  const stillAwaits = (school: string) =>
    awaits(awaits(before, school) === awaits(now, school) ? stated : now, school);
  return {
    ...unchanged("firstYear"),
    ...unchanged("lastYear"),
    ...unchanged("lowestGrade"),
    ...unchanged("hasHistories"),
    ...(stated.awaitingSchools &&
      before.lastYear === now.lastYear && { awaitingSchools: [...schools].filter(stillAwaits) }),
  };
}

function withCoverageRenewed(inputs: Inputs, now: StatedCoverage | undefined): Inputs | null {
  const { coverage, corrected: before, lapsed = [] } = inputs;
  if (!coverage || !before || !now || JSON.stringify(before) === JSON.stringify(now)) return null;
  const kept = correctionsKept(coverage, before, now);
  const sentences = (Object.keys(CORRECTED) as (keyof StatedCoverage)[])
    .filter((key) => String(coverage[key]) !== String(kept[key]))
    .map(
      (key) => `Your correction of ${CORRECTED[key]} no longer holds, since the files now differ in that.`,
    );
  return {
    ...inputs,
    coverage: Object.keys(kept).length > 0 ? kept : undefined,
    corrected: now,
    lapsed: [...lapsed, ...sentences],
  };
}

/** Beside other results and no roster of them, a typed class must not pass for everyone. The user is then asked. */
function withClassAsPart(inputs: Inputs, { reading }: Check): Inputs | null {
  const others =
    reading?.account.files.filter(({ name }) => name !== CLASS_RESULTS && name !== CLASS_ROSTER) ?? [];
  const isPart =
    others.some(({ kind }) => kind === "results") && !others.some(({ listsEveryone }) => listsEveryone);
  if (!isPart || !inputs.enrollment?.includes(CLASS_ROSTER)) return null;
  return { ...inputs, enrollment: undefined, rosters: [...new Set(inputs.rosters).add(CLASS_ROSTER)] };
}

/** Null if every choice still holds. */
export function withoutLapsed(inputs: Inputs, check: Check): Inputs | null {
  const isTestGone =
    check.problems.some(({ option }) => option === "test") &&
    (inputs.test !== undefined || inputs.scale !== undefined);
  const withdrawal = isTestGone ? { test: undefined, scale: undefined } : check.withdrawal;
  if (!withdrawal)
    return withClassAsPart(inputs, check) ?? withCoverageRenewed(inputs, check.reading?.uncorrected);
  const sentences = Object.entries(CHOSEN)
    .filter(([key]) => key in withdrawal)
    .map(([, choice]) => `${choice} was withdrawn, since it does not fit the files as they are now.`);
  return { ...inputs, ...withdrawal, lapsed: [...(inputs.lapsed ?? []), ...sentences] };
}
