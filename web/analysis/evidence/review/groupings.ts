// The groups of a review, and which of them may have totals.

import { indicesWhere, pick } from "../../../base/typed-arrays.ts";
import { NO_VALUE, type StudentColumn } from "../../../cohort/student-columns.ts";
import { lastRowsOf, lastYearOf } from "../../../cohort/students.ts";
import type { Observed } from "../../design/observe.ts";
import { columnOfTests, coversFormerStudents } from "../../planning/past-columns.ts";
import { groupingOf } from "../groupings.ts";
import type { Grouping } from "../results.ts";
import type { ReviewGrouping } from "./results.ts";

function testedLast({ cohort, enrollment }: Observed): Int32Array {
  return indicesWhere(
    cohort.studentIds.length,
    (student) => enrollment.lastTested[student] === lastYearOf(cohort),
  );
}

/** Without those who exited, who scored highest, every group would look far below its range. */
export function forReview(observed: Observed, grouping: Grouping): ReviewGrouping {
  const isRecorded = (student: number): boolean => grouping.levelOf[student] < grouping.levels.length - 1;
  return {
    ...grouping,
    hasTotals: coversFormerStudents(observed.enrollment, isRecorded, testedLast(observed)),
  };
}

/** The teacher at the time of the test, where the results name one. This year's did not teach them then. */
export function byTeacher(observed: Observed, teacher: StudentColumn): ReviewGrouping {
  const { cohort } = observed;
  const students = cohort.studentIds.length;
  const ofTests = columnOfTests(observed, teacher) ?? cohort.testColumns.find(({ isTeacher }) => isTeacher);
  const then = ofTests && { ...ofTests, codes: pick(ofTests.codes, lastRowsOf(cohort)) };
  if (then && testedLast(observed).some((student) => then.codes[student] !== NO_VALUE))
    return forReview(observed, groupingOf(then, students));
  const grouping = forReview(observed, groupingOf(teacher, students));
  return cohort.roster && !cohort.roster.isLastYears ? { ...grouping, hasTotals: false } : grouping;
}
