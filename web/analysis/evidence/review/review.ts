// Each student's newest score beside the range that was forecast without that spring.

import { sortedOrder } from "../../../base/sorting.ts";
import { filterIndices, indicesWhere, pick } from "../../../base/typed-arrays.ts";
import { DOMAINS, reportedScoreAt } from "../../../cohort/cohort.ts";
import { commonScaleOf, resultsOf } from "../../../cohort/measures.ts";
import { clockOf, lastRowOf, studentOfEachRow } from "../../../cohort/students.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Ranges } from "../../../engine/values.ts";
import { hasScore, type Observed } from "../../design/observe.ts";
import { type Forecaster, predict } from "../../forecast/forecaster.ts";
import { hasScoreUpTo, requestsOf } from "../../forecast/requests.ts";
import { unsupportedRangeOf } from "../../forecast/support.ts";
import { folded } from "../../students/listing.ts";
import { sightAt } from "../trial.ts";
import { lowestDomainRanges } from "./lowest-domain.ts";
import { REASONS, type Review, type ReviewGrouping, type ScoresInRanges } from "./results.ts";

/** `earlier` is the cohort cut before `year`. Of the rest, a forecast uses only the grade that was tested. */
export function reviewSpring(
  engine: Engine,
  whole: Observed,
  year: number,
  { observed: earlier, forecaster }: { observed: Observed; forecaster: Forecaster },
  groupings: ReviewGrouping[],
  keeps = (_student: number) => true,
): Review {
  const { cohort } = whole;
  const rows = alphabeticalRows(whole, year, keeps);
  const student = pick(studentOfEachRow(cohort), rows);
  const grade = pick(cohort.grade, rows);
  const seen = student.map(sightAt(cohort, year - 1, earlier).studentOf);
  const lastRow = seen.map((one) => lastRowOf(earlier.cohort, one));
  const yearsAhead = (at: number): number => year - clockOf(earlier.cohort)[lastRow[at]];
  const whyUnsupported = unsupportedRangeOf(earlier, forecaster.specification);
  const reasonAt = (at: number): (typeof REASONS)[number] => {
    if (seen[at] < 0 || !hasScoreUpTo(earlier, seen[at], lastRow[at])) return "No earlier test";
    if (!hasScore(whole, rows[at]) || cohort.scores.some(({ isFromLevel }) => isFromLevel?.[rows[at]]))
      return "No score this spring";
    const steps = [yearsAhead(at), grade[at] - earlier.cohort.grade[lastRow[at]]];
    return steps.some((years) => whyUnsupported(lastRow[at], years)) ? "No forecast for this grade" : null;
  };
  const reason = new Uint8Array(rows.length).map((_, at) => REASONS.indexOf(reasonAt(at)));
  const forecast = indicesWhere(rows.length, (at) => reason[at] === 0);
  const requests = requestsOf(
    earlier,
    { student: pick(seen, forecast), lastRow: pick(lastRow, forecast) },
    (request) => [yearsAhead(forecast[request])],
  );
  // Whoever repeated or skipped a grade took that grade's test.
  requests.springs.grade.set(pick(grade, forecast));
  const { nextScores } = predict(engine, forecaster, { observed: earlier }, requests);

  const beside = (score: Float64Array, ranges: Ranges, report = (value: number, _row: number) => value) =>
    inScorePoints(score, forecast, ranges, (value, at) => report(value, rows[at]));
  const reported = (score: number): ScoresInRanges => {
    const { values } = cohort.scores[score];
    return beside(
      pick(values, rows),
      nextScores[score],
      (value, row) => value + values[row] - whole.scores[score][row],
    );
  };
  const common = {
    year,
    student,
    grade,
    reason,
    groupings: groupings.map((grouping) => ({ ...grouping, levelOf: pick(grouping.levelOf, student) })),
  };
  if (resultsOf(cohort, "score")) {
    const { toReported } = commonScaleOf(cohort);
    const onOwnScale = (value: number, row: number) =>
      toReported(value, cohort.grade[row], cohort.year?.[row]);
    return {
      ...common,
      overall: beside(
        Float64Array.from(rows, (row) => reportedScoreAt(cohort.scores[0], row)),
        nextScores[0],
        onOwnScale,
      ),
      heading: "Score",
      notes: [],
      domains: [],
    };
  }
  // A second test that is forecast follows the domains, and is not one of them.
  const domains = whole.scores.slice(0, DOMAINS.length);
  const lowest = new Float64Array(rows.length).map((_, at) => {
    const scored = domains.map((column) => column[rows[at]]).filter((value) => !Number.isNaN(value));
    return scored.length > 0 ? Math.min(...scored) : Number.NaN;
  });
  const counts = (request: number, domain: number) =>
    !Number.isNaN(domains[domain]?.[rows[forecast[request]]] ?? Number.NaN);
  return {
    ...common,
    overall: beside(lowest, lowestDomainRanges(engine, forecaster, earlier, requests, nextScores, counts)),
    heading: "Lowest domain, from level 4",
    notes: [
      "A test's score here is its lowest domain, in points above or below level 4. Each domain also has a range of its own.",
    ],
    domains: DOMAINS.map((domain, score) => ({ domain, ...reported(score) })),
  };
}

function alphabeticalRows(
  { cohort }: Observed,
  year: number,
  keeps: (student: number) => boolean,
): Int32Array {
  const { studentIds, studentNames } = cohort;
  const rowOf = new Int32Array(studentIds.length).fill(-1);
  studentOfEachRow(cohort).forEach((student, row) => {
    if (clockOf(cohort)[row] === year && keeps(student)) rowOf[student] = row;
  });
  const inOrder = studentNames
    ? pick(rowOf, sortedOrder(studentNames.map((name, student) => folded(name || studentIds[student]))))
    : rowOf;
  return filterIndices(inOrder, (row) => row >= 0);
}

/** A range's ends move inward to the nearest score that can be had, so that what is shown agrees with the result. */
function inScorePoints(
  score: Float64Array,
  forecast: Int32Array,
  ranges: Ranges,
  report: (value: number, at: number) => number,
): ScoresInRanges {
  const isWhole = (value: number) => Number.isNaN(value) || Math.abs(value - Math.round(value)) < 1e-6;
  const steps = [1, 10, 100].find((per) => score.every((value) => isWhole(value * per))) ?? 1000;
  const [estimate, low, high] = [0, 1, 2].map(() => new Float64Array(score.length).fill(Number.NaN));
  forecast.forEach((at, request) => {
    const inSteps = (end: keyof Ranges): number => report(ranges[end][request], at) * steps;
    const middle = Math.round(inSteps("estimate"));
    // Adding zero turns -0 into 0.
    estimate[at] = middle / steps + 0;
    low[at] = Math.min(middle, Math.ceil(inSteps("low"))) / steps + 0;
    high[at] = Math.max(middle, Math.floor(inSteps("high"))) / steps + 0;
  });
  return { score, estimate, low, high };
}
