// The review as CSV files, the same from the page and from the command line.

import { mapped } from "../../../base/sequence.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { type Cell, csvPieces, writeCsv } from "../../../io/formats/write-csv.ts";
import {
  REASONS,
  RESULTS,
  type Review,
  reviewedAt,
  type ScoresInRanges,
  totalsBy,
  withTotals,
} from "./results.ts";

const FIELDS = ["score", "expected", "low", "high", "result"] as const;

/** `entries` are indices into the review, and `identify` takes one into the cohort's students. */
export function reviewCsv(
  review: Review,
  entries: Iterable<number>,
  identify: (student: number) => [id: string, name: string | null],
): Iterable<string> {
  const { year, student, grade, overall, domains, reason, groupings } = review;
  const cells = (columns: ScoresInRanges, at: number): Cell[] => {
    const reviewed = reviewedAt(columns, at);
    return FIELDS.map((field) => reviewed[field]);
  };
  return csvPieces(
    [
      ...["student", "name", ...groupings.map(({ column }) => column), "year", "grade", ...FIELDS, "reason"],
      ...domains.flatMap(({ domain }) => FIELDS.map((field) => `${domain}_${field}`)),
    ],
    mapped(entries, (at) => [
      ...identify(student[at]),
      ...groupings.map(({ levels, levelOf }) => levels[levelOf[at]]),
      ...[year, gradeLabel(grade[at]), ...cells(overall, at), REASONS[reason[at]]],
      ...domains.flatMap((domain) => cells(domain, at)),
    ]),
  );
}

export function reviewTotalsCsv(review: Review): string {
  return writeCsv(
    ["column", "group", "students", ...RESULTS, "without_range"],
    withTotals(review).flatMap((grouping) =>
      totalsBy(review, grouping).map(({ group, students, below, within, above, withoutRange }) => [
        ...[grouping.column, group, students, below, within, above, withoutRange],
      ]),
    ),
  );
}
