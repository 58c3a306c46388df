import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { BY_SCHOOL } from "../../../analysis/evidence/groupings.ts";
import {
  REASONS,
  RESULTS,
  type Review,
  resultAt,
  reviewedAt,
  type ScoresInRanges,
} from "../../../analysis/evidence/review/results.ts";
import { studentAt } from "../../../analysis/students/student-table.ts";
import { compareNames } from "../../../base/name-order.ts";
import { indicesWhere } from "../../../base/typed-arrays.ts";
import { capitalised, countOf } from "../../../base/wording.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { valuesAt } from "../../../cohort/student-columns.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Pager } from "../../parts/pager.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { downloadReview, reviewChoices } from "../../state/evidence.ts";
import { namesHidden } from "../../state/preferences.ts";
import type { Results } from "../../state/results.ts";
import { PAGE_SIZE } from "../../state/roster.ts";
import { standInsOf } from "../../state/stand-ins.ts";
import { withNames } from "../../wording/names.ts";
import { count, NONE, score } from "../../wording/numbers.ts";
import { StudentLink } from "../students/student-link.tsx";

const RESULT_CHOICES: Choice[] = [
  ["", "Everyone"],
  ...RESULTS.map((result): Choice => [result, `${capitalised(result)} their range`]),
  ["none", "Without a range"],
];

function rangeText(columns: ScoresInRanges, at: number): string {
  const { low, high } = reviewedAt(columns, at);
  return low === null ? NONE : `${score(low)}\u00a0to\u00a0${score(high)}`;
}

function columnsFor({ report }: Results, review: Review, among: Int32Array): Column<number>[] {
  const { student, grade, overall, domains, reason, groupings } = review;
  const inOneCell = (columns: ScoresInRanges) => (at: number) => {
    const { score: actual, result } = reviewedAt(columns, at);
    return (
      <>
        {score(actual)}
        {result && result !== "within" && ` (${result})`}
        {result && <span class="quiet id">{rangeText(columns, at)}</span>}
      </>
    );
  };
  return [
    {
      heading: "Student",
      cell: (at) => <StudentLink student={studentAt(report.students, student[at])} among={among} />,
    },
    ...groupings.map(({ column, levels, levelOf }) => ({
      heading: capitalised(column),
      cell: (at: number) => levels[levelOf[at]],
      words: true,
    })),
    { heading: "Grade", cell: (at) => gradeLabel(grade[at]) },
    {
      heading: review.heading,
      cell: (at) => score(reviewedAt(overall, at).score),
    },
    { heading: "Range forecast", cell: (at) => rangeText(overall, at) },
    {
      heading: "Result",
      words: true,
      cell(at) {
        const result = resultAt(overall, at);
        return result ? capitalised(result) : <span class="quiet">{REASONS[reason[at]]}</span>;
      },
    },
    ...domains.map((columns) => ({ heading: capitalised(columns.domain), cell: inOneCell(columns) })),
  ];
}

export function ReviewedStudents({
  results,
  review,
  about,
}: {
  results: Results;
  review: Review;
  about: string;
}): VNode {
  const { school, teacher, result, page } = reviewChoices.value;
  const schools = review.groupings.find(({ column }) => column === BY_SCHOOL);
  const isHidden = namesHidden.value;
  const teachers = results.roster.columns.find(({ isTeacher }) => isTeacher);
  const matches = useMemo(() => {
    const found = indicesWhere(
      review.student.length,
      (at) =>
        (school === "" || schools?.levels[schools.levelOf[at]] === school) &&
        (teacher === "" ||
          (!!teachers && valuesAt(teachers, review.student[at]).includes(Number(teacher)))) &&
        (result === "" || (resultAt(review.overall, at) ?? "none") === result),
    );
    if (!isHidden) return found;
    const { place } = standInsOf(results.report.students);
    return found.sort((a, b) => place[review.student[a]] - place[review.student[b]]);
  }, [review, school, teacher, result, isHidden]);
  const choose = (change: Partial<typeof reviewChoices.value>): void => {
    reviewChoices.value = { school, teacher, result, page: 0, ...change };
  };
  const first = page * PAGE_SIZE;
  const shown = [...matches.subarray(first, first + PAGE_SIZE)];
  return (
    <Card title="Each student">
      <p class="quiet">{about}</p>
      <div class="roles">
        {schools && (
          <SchoolSelect
            schools={schools.levels.toSorted(compareNames)}
            value={school}
            onChange={(name) => choose({ school: name })}
          />
        )}
        {teachers && (
          <Select
            label="Teacher"
            value={teacher}
            choices={[["", "All teachers"], ...teachers.values.map((name, at): Choice => [String(at), name])]}
            onChange={(one) => choose({ teacher: one })}
          />
        )}
        <Select
          label="Show"
          value={result}
          choices={RESULT_CHOICES}
          onChange={(one) => choose({ result: one })}
        />
      </div>
      <div class="spread">
        <p class="quiet" role="status">
          {shown.length === 0
            ? "No student matches."
            : `Showing ${count(first + 1)} to ${count(first + shown.length)} of ${countOf(matches.length, "student")}`}
        </p>
        {shown.length > 0 && (
          <button type="button" class="link" onClick={() => downloadReview(results, review, matches)}>
            {withNames("This list as CSV")}
          </button>
        )}
      </div>
      {shown.length > 0 && (
        <DataTable
          caption="Each student's score and range"
          rows={shown}
          columns={columnsFor(
            results,
            review,
            matches.map((at) => review.student[at]),
          )}
        />
      )}
      <Pager
        of="students"
        page={page}
        pages={Math.ceil(matches.length / PAGE_SIZE)}
        onChange={(next) => choose({ page: next })}
      />
    </Card>
  );
}
