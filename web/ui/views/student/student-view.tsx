import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { StudentDetail } from "../../../analysis/students/results.ts";
import { studentAt } from "../../../analysis/students/student-table.ts";
import { textAt } from "../../../base/packed-texts.ts";
import { filterIndices } from "../../../base/typed-arrays.ts";
import { Pager } from "../../parts/pager.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { reportFailure } from "../../state/failure.ts";
import type { Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { particulars, shownTitle } from "../../wording/names.ts";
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

export function StudentView({ results, index }: StudentProps): VNode {
  const { report, roster, scale } = results;
  const student = studentAt(report.students, index);
  const detail = useDetail({ results, index });

  const listed = filterIndices(roster.matches.value, (entry) => entry < report.students.count);
  const position = listed.indexOf(index);
  return (
    <>
      <div class="spread screen-only">
        <button type="button" class="link" onClick={() => goTo({ view: "students" })}>
          <span aria-hidden="true">← </span>Back to students
        </button>
        {position >= 0 && (
          <Pager
            of="students"
            page={position}
            pages={listed.length}
            onChange={(next) => goTo({ view: "student", index: listed[next] })}
          />
        )}
      </div>
      <div class="spread">
        <ViewHeading subject={index} title={shownTitle(student, index)}>
          {particulars(student)}
        </ViewHeading>
        <div class="actions">
          <button type="button" onClick={() => goTo({ view: "print", students: Int32Array.of(index) })}>
            Print this student
          </button>
        </div>
      </div>
      <StudentReport report={report} student={student} detail={detail} scale={scale} />
    </>
  );
}
