// The options of whatever is shared: planning tables and the district report.

import { type Command, InvalidArgumentError } from "commander";
import { CASELOAD_LIMITS, LONG_TERM_YEARS, type Settings, SMALLEST_GROUPS } from "../app/index.ts";
import { formatCount } from "../base/wording.ts";
import { wholeNumber } from "./options.ts";

export interface ReleaseFlags {
  smallestGroup?: number;
  longTerm?: number;
  leaving?: number;
  arrivals?: number;
  nextSchool?: Record<string, string>;
  studentsPerTeacher?: number;
  district?: string;
}

function numberWithin({ least, most }: { least: number; most: number }): (text: string) => number {
  return (text) => {
    const value = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${formatCount(most)}.`);
  };
}

function collectNextSchool(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, from, to] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!from) throw new InvalidArgumentError('Name both schools, as in "Elm Elementary=Oak Middle".');
  return { ...earlier, [from.trim()]: to.trim() };
}

export function addReleaseOptions(command: Command): Command {
  const { usual, fewest, most } = LONG_TERM_YEARS;
  const { leavingPercent, arrivals, studentsPerTeacher } = CASELOAD_LIMITS;
  return command
    .option(
      "--smallest-group <n>",
      "merge groups under this size",
      wholeNumber(SMALLEST_GROUPS.fewest, SMALLEST_GROUPS.most),
      SMALLEST_GROUPS.fewest,
    )
    .option(
      "--long-term <years>",
      `the long-term threshold (default: the state's, or ${usual})`,
      wholeNumber(fewest, most),
    )
    .option(
      "--leaving <percent>",
      "for the caseload, the percent who leave each year (default: as in the files)",
      numberWithin(leavingPercent),
    )
    .option(
      "--arrivals <n>",
      "for the caseload, the arrivals each year (default: as in the files)",
      numberWithin(arrivals),
    )
    .option(
      "--next-school <from=to>",
      "where a school's highest grade goes next; repeatable",
      collectNextSchool,
    )
    .option(
      "--students-per-teacher <n>",
      "also give the caseload as staff",
      numberWithin(studentsPerTeacher),
    );
}

export function releaseSettings(flags: ReleaseFlags): Settings {
  const { smallestGroup, longTerm, leaving, arrivals, nextSchool, studentsPerTeacher, district } = flags;
  return {
    smallestGroup,
    longTermYears: longTerm,
    caseload: { leavingPercent: leaving, arrivals, nextSchool, studentsPerTeacher },
    districtName: district,
  };
}
