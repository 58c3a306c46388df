// What was read, before anything is fitted.

import { presetInUse } from "../../analysis/rules/choose-requirement.ts";
import { cutsInForce } from "../../analysis/rules/resolve.ts";
import type { Problem } from "../../base/problem.ts";
import { extentOf } from "../../base/typed-arrays.ts";
import { type Cohort, type Coverage, PARTS, type Part, type TestScale } from "../../cohort/cohort.ts";
import { inferCoverage, type StatedCoverage } from "../../cohort/coverage.ts";
import { awaitingSchoolNames, describeExitRecords } from "../../cohort/describe.ts";
import type { ReadAccount } from "../../io/columns/account.ts";
import { type ColumnInspection, inspectColumns } from "../../io/rows/read-cohort.ts";
import { type ResultColumn, resultColumnsIn } from "../../io/second-test/pass-marks.ts";
import { readSecondTestRows } from "../../io/second-test/read-rows.ts";
import type { CutPeriod } from "../../standards/periods.ts";
import { patched, type Standard } from "../../standards/standard.ts";
import type { Requirement } from "../../standards/test-definition.ts";
import {
  accountOutput,
  type CohortWithAccount,
  cutsOutput,
  loadCohort,
  readStudents,
  settleCuts,
} from "../load-cohort.ts";
import { openFiles } from "../open-files.ts";
import { attempt, outcomeOf } from "../outcome.ts";
import type { AccountOutput, CohortWithCuts, Context, Output, Settings } from "../request.ts";
import { withdrawalFor } from "../settings/withdrawal.ts";

export interface CohortOverview {
  /** Without its entries, which can run to millions and are only ever downloaded. */
  account: Omit<ReadAccount, "entries">;
  simulated: boolean;
  test: TestScale;
  /** The postal code that was chosen, or else that the files tell. */
  state: string | null;
  /** With the real rule, whatever is supposed. */
  standard: Standard;
  /** Those that the files give beside an overall score. */
  parts: Part[];
  hasSecondScore: boolean;
  hasLevels: boolean;
  hasExits: boolean;
  /** A sentence on what decides who has exited. Null where nothing records exits. */
  exitRecords: string | null;
  coverage: Coverage;
  /** What the files themselves show of it. */
  uncorrected: StatedCoverage;
  /** In the order that `coverage` counts them. */
  schools: string[];
  grades: [lowest: number, highest: number];
  years: [first: number, last: number] | null;
  /** Empty where nothing says what exit takes. */
  cuts: CutPeriod[];
  cutNotes: string[];
  /** The preset, level or rule in force, chosen or by default. */
  exitRule: string | number | Requirement | null;
}

export interface Check {
  cutsFile: string | null;
  targetsFile: string | null;
  /** The files of a second test, with the columns that could say who passed. */
  secondTests: { file: string; columns: ResultColumn[] }[];
  /** They come back even when the rows cannot be read, since choosing another is often the fix. */
  columns: ColumnInspection | null;
  /** Null when the rows cannot be read. */
  reading: CohortOverview | null;
  problems: Problem[];
  /** The change to the settings that withdraws choices made for other files, if there are any. */
  withdrawal: Settings | null;
}

/** Gives as much as can be read, with the problems beside it. `loaded` is there if there are none. */
export async function check(context: Context): Promise<{ data: Check; loaded?: CohortWithCuts }> {
  const { settings } = context;
  const unpacked = await outcomeOf(openFiles(context));
  if ("problems" in unpacked)
    return {
      data: {
        cutsFile: null,
        targetsFile: null,
        secondTests: [],
        columns: null,
        reading: null,
        withdrawal: null,
        ...unpacked,
      },
    };
  const opened = unpacked.value;
  const columns = attempt(() =>
    inspectColumns(opened.results, { ...settings, savedColumns: opened.savedColumns }),
  );
  const read = attempt(() => readStudents(context, opened));
  const settled = "value" in read ? attempt(() => settleCuts(context, read.value)) : read;
  const loaded = "value" in settled ? settled.value : undefined;
  const students = "value" in read ? read.value : null;
  const data = {
    cutsFile: opened.cutsFiles[0]?.name ?? null,
    targetsFile: opened.targetsFiles[0]?.name ?? null,
    secondTests: opened.secondTests.map(({ file, part }) => ({
      file: file.name,
      columns: resultColumnsIn(readSecondTestRows(part, settings.secondPasses ?? [], { add() {} })),
    })),
    columns: "value" in columns ? columns.value : null,
    reading: students && describe(students, settings, loaded),
    problems: "problems" in settled ? settled.problems : [],
    withdrawal: students && withdrawalFor(students.cohort, students.givenCuts !== null, settings),
  };
  return { data, loaded };
}

function asStated({ schools }: Cohort, coverage: Coverage): StatedCoverage {
  const { years, lowestGrade, hasHistories } = coverage;
  const awaitingSchools = awaitingSchoolNames({ coverage, schools });
  return { firstYear: years[0], lastYear: years.at(-1), lowestGrade, awaitingSchools, hasHistories };
}

/** The cuts that the user typed may be at fault, and the editor has to stay for them to be put right. */
function describe(
  read: CohortWithAccount,
  { exitRule, coverage }: Settings,
  loaded?: CohortWithCuts,
): CohortOverview {
  const { givenCuts } = read;
  const cohort = loaded?.cohort ?? {
    ...read.cohort,
    standard: patched(read.cohort.standard, givenCuts ?? []),
  };
  const { entries: _, ...account } = read.account;
  return {
    account,
    test: cohort.test,
    state: cohort.state,
    standard: { ...cohort.standard, whatIf: undefined },
    parts: PARTS.filter((part) => cohort.parts[part]),
    simulated: cohort.simulated,
    hasSecondScore: cohort.scores.length === 2,
    hasLevels: cohort.scores[0].levels !== null,
    hasExits: cohort.exited !== null,
    exitRecords: describeExitRecords(cohort),
    coverage: cohort.coverage,
    uncorrected: asStated(cohort, coverage ? inferCoverage(cohort) : cohort.coverage),
    schools: cohort.schools,
    grades: extentOf(cohort.grade),
    years: cohort.year && extentOf(cohort.year),
    cuts: cutsInForce(cohort),
    cutNotes: loaded?.cutNotes ?? [],
    exitRule: presetInUse(cohort, exitRule)?.id ?? exitRule ?? null,
  };
}

/** What became of every row, and the columns that were used. */
export async function account(context: Context): Promise<AccountOutput> {
  return accountOutput(readStudents(context, await openFiles(context)));
}

/** Null where none are in use. */
export async function cuts(context: Context): Promise<Output<{ cuts: CutPeriod[] }> | null> {
  return cutsOutput((await loadCohort(context)).cohort);
}
