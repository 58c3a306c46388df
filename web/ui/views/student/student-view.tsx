import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { StudentDetail } from "../../../analysis/students/results.ts";
import { type StudentSummary, studentAt } from "../../../analysis/students/student-table.ts";
import { textAt } from "../../../base/packed-texts.ts";
import { Pager } from "../../parts/pager.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { reportFailure } from "../../state/failure.ts";
import { namesHidden } from "../../state/preferences.ts";
import type { Results } from "../../state/results.ts";
import { goTo, type Route, VIEW_NAMES } from "../../state/route.ts";
import { standInsOf } from "../../state/stand-ins.ts";
import { addToClass } from "../../state/typed-class.ts";
import { particulars, shownTitle } from "../../wording/names.ts";
import { FirstLevelForm } from "./first-level.tsx";
import { StudentReport } from "./student-report.tsx";

interface StudentProps {
  results: Results;
  index: number;
}

/** Null until this very student's detail is in, so that one child's chart never sits under another's name. */
function useDetail({ results, index }: StudentProps): StudentDetail | null {
  const [detail, setDetail] = useState<StudentDetail | null>(null);
  useEffect(() => {
    results.worker.service.student(index).then(setDetail, reportFailure);
  }, [results, index]);
  return detail?.summary.id === textAt(results.report.students.ids, index) ? detail : null;
}

/** A child who came from another district may have brought results of the same test. */
function PastScores({
  report,
  student,
}: {
  report: Results["report"];
  student: StudentSummary;
}): VNode | null {
  const { tests, gradeNow, otherResults } = student;
  if (
    tests > 0 ||
    gradeNow === 0 ||
    report.simulated ||
    otherResults.some(({ kind }) => kind === "alternate")
  )
    return null;
  const open = (): void => {
    addToClass(student, report);
    goTo({ view: "class" });
  };
  return (
    <p class="quiet screen-only">
      Did this student take {report.test.name || "this test"} in another district?{" "}
      <button type="button" class="link" onClick={open}>
        Type their past results
      </button>
    </p>
  );
}

export function StudentView({
  results,
  index,
  from,
}: StudentProps & Pick<Extract<Route, { view: "student" }>, "from">): VNode {
  const { report, scale } = results;
  const student = studentAt(report.students, index);
  const detail = useDetail({ results, index });
  const isHidden = namesHidden.value;
  const listed = useMemo(() => {
    // The order of the names would give them away.
    const place = isHidden && !from.wasHidden ? standInsOf(report.students).place : null;
    return place ? from.among.toSorted((a, b) => place[a] - place[b]) : from.among;
  }, [from, isHidden]);
  return (
    <div class="student-view">
      <div class="spread screen-only">
        <button type="button" class="link" onClick={() => goTo(from.route)}>
          <span aria-hidden="true">← </span>Back to {VIEW_NAMES[from.route.view].toLowerCase()}
        </button>
        <div class="actions">
          <Pager
            of="students"
            page={listed.indexOf(index)}
            pages={listed.length}
            onChange={(next) => goTo({ view: "student", index: listed[next], from })}
          />
          <button type="button" onClick={() => goTo({ view: "print", students: Int32Array.of(index) })}>
            Print this student
          </button>
        </div>
      </div>
      <ViewHeading subject={index} title={shownTitle(student, index)}>
        {particulars(student)}
      </ViewHeading>
      <StudentReport report={report} student={student} detail={detail} scale={scale}>
        <FirstLevelForm key={index} results={results} student={student} />
      </StudentReport>
      {!isHidden && <PastScores report={report} student={student} />}
    </div>
  );
}
