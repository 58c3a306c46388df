// Last spring's scores beside what was forecast without them.

import { observe } from "../../analysis/design/observe.ts";
import { BY_SCHOOL, groupReader } from "../../analysis/evidence/groupings.ts";
import { byTeacher, forReview } from "../../analysis/evidence/review/groupings.ts";
import {
  BY_CHANCE,
  REASONS,
  type Review,
  type ReviewCounts,
  type ReviewedScore,
  reviewedAt,
  totalOf,
  totalsBy,
  withTotals,
} from "../../analysis/evidence/review/results.ts";
import { reviewSpring } from "../../analysis/evidence/review/review.ts";
import { reviewCsv, reviewTotalsCsv } from "../../analysis/evidence/review/tables.ts";
import { whereTest } from "../../analysis/students/where.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { everyIndex } from "../../base/typed-arrays.ts";
import { quote } from "../../base/wording.ts";
import type { Domain } from "../../cohort/cohort.ts";
import { cutAtYear } from "../../cohort/coverage.ts";
import { describeMissingResults } from "../../cohort/describe.ts";
import { lastRowsOf, lastYearOf } from "../../cohort/students.ts";
import { headerKey } from "../../io/formats/table.ts";
import { lazyList } from "../lazy-lists.ts";
import { readStudents, settleCuts } from "../load-cohort.ts";
import { buildForecaster, type CohortModel, fitBesideReference } from "../model.ts";
import { openFiles } from "../open-files.ts";
import type { CohortWithCuts, Context, Output } from "../request.ts";
import { loadForecaster } from "../use-model.ts";

export interface ReviewedStudent extends ReviewedScore {
  student: string;
  grade: number;
  /** Why there is no result, if there is none. */
  reason: string | null;
  /** The student's school, and each column that was asked for. */
  groups: Record<string, string>;
  domains: Record<Domain, ReviewedScore> | null;
}

export interface ReviewOutput
  extends Output<
    {
      year: number;
      students: Iterable<ReviewedStudent>;
      total: ReviewCounts;
      totals: { column: string; groups: ({ group: string } & ReviewCounts)[] }[];
      notes: string[];
      simulated: boolean;
    },
    "students" | "totals"
  > {
  /** The same students, as columns. */
  review: Review;
}

/** `by` has the columns to give totals by, beside school and teacher. */
export async function review(context: Context, { by = [] }: { by?: string[] }): Promise<ReviewOutput> {
  const { engine, settings, host } = context;
  const read = readStudents(context, await openFiles(context));
  const loaded = settleCuts(context, read);
  const { cohort } = loaded;
  const year = lastYearOf(cohort);
  if (year === null)
    throw new TooLittleData("A review is of one spring, and the files have no years. Add a year column.");
  if (!cohort.coverage.hasHistories)
    throw new TooLittleData(
      `The files have no test before spring ${year} to forecast it from. Add the earlier years.`,
    );

  const observed = observe(engine, cohort);
  const reader = groupReader(engine, cohort, read.source);
  const teachers = cohort.columns.filter(({ isTeacher }) => isTeacher);
  const given = [BY_SCHOOL, ...teachers.flatMap(({ header }) => [header, "teacher"])].map(headerKey);
  const others = by.filter((column) => !given.includes(headerKey(column)));
  const columns = new Set([...(cohort.schools.length > 0 ? [BY_SCHOOL] : []), ...others]);
  const groupings = [...columns].map((column) => forReview(observed, reader.read(column, lastRowsOf)));
  groupings.splice(
    Number(cohort.schools.length > 0),
    0,
    ...teachers.map((column) => byTeacher(observed, column)),
  );
  const model = await modelBefore(context, loaded, year);
  host.progress?.("Forecasting", 0);
  const reviewed = reviewSpring(
    engine,
    observed,
    year,
    model,
    groupings,
    whereTest(cohort, settings.where ?? {}),
  );
  const missing = describeMissingResults(cohort);
  const notes = [
    model.savedModel
      ? `The ranges come from the saved model, which had not seen spring ${year}.`
      : `The ranges were forecast from the files as they stood before spring ${year}.`,
    ...(missing ? [`${missing} Those students are not in this review.`] : []),
    ...groupings
      .filter(({ hasTotals }) => !hasTotals)
      .map(
        ({ column }) =>
          `There are no totals by ${quote(column)}, which is known for this year's students, and not for all who were tested in spring ${year}. For totals, add that column to the results.`,
      ),
    ...reviewed.notes,
  ];
  host.onNotes?.(notes);
  const entries = everyIndex(reviewed.student.length);
  const { studentIds, studentNames } = cohort;
  return {
    review: reviewed,
    data: {
      year,
      students: lazyList(
        () => entries,
        (at) => studentAt(reviewed, studentIds, at),
      ),
      total: totalOf(reviewed),
      totals: withTotals(reviewed).map((one) => ({ column: one.column, groups: totalsBy(reviewed, one) })),
      notes: [...notes, BY_CHANCE],
      simulated: cohort.simulated,
    },
    csv: (table) =>
      table === "totals"
        ? reviewTotalsCsv(reviewed)
        : reviewCsv(reviewed, entries, (student) => [studentIds[student], studentNames?.[student] ?? null]),
  };
}

/** A saved model that was fitted to that spring would be forecasting what it has seen. */
async function modelBefore(
  context: Context,
  { cohort, saved }: CohortWithCuts,
  year: number,
): Promise<CohortModel> {
  const { engine, host } = context;
  const earlier = cutAtYear(cohort, year - 1);
  if (saved && (saved.fittedOn.lastYear ?? year) < year) return loadForecaster(engine, saved, earlier);
  try {
    // The fit's notes would be about last year's files.
    const quiet = { ...context, host: { ...host, onNotes: undefined } };
    const observed = observe(engine, earlier);
    return buildForecaster(quiet, observed, await fitBesideReference(quiet, observed));
  } catch (error) {
    if (!(error instanceof TooLittleData)) throw error;
    const lacking = `Without spring ${year}, the files give no forecast to compare it with. ${error.message}`;
    throw new TooLittleData(
      saved
        ? `The saved model may have seen spring ${year}, so it cannot review it: use the one from the year before. ${lacking}`
        : lacking,
    );
  }
}

function studentAt(reviewed: Review, ids: string[], at: number): ReviewedStudent {
  const { student, grade, overall, domains, reason, groupings } = reviewed;
  const byDomain = Object.fromEntries(domains.map((one) => [one.domain, reviewedAt(one, at)]));
  return {
    student: ids[student[at]],
    grade: grade[at],
    ...reviewedAt(overall, at),
    reason: REASONS[reason[at]],
    groups: Object.fromEntries(groupings.map(({ column, levels, levelOf }) => [column, levels[levelOf[at]]])),
    domains: domains.length > 0 ? (byDomain as ReviewedStudent["domains"]) : null,
  };
}
