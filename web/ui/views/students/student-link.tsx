import type { VNode } from "preact";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { goTo } from "../../state/route.ts";
import { shownId, shownName } from "../../wording/names.ts";

export function StudentLink({ student, index }: { student: StudentSummary; index: number }): VNode {
  const id = shownId(student);
  return (
    <>
      {student.tests === 0 ? (
        <strong>{shownName(student, index)}</strong>
      ) : (
        <button type="button" class="link" onClick={() => goTo({ view: "student", index })}>
          {shownName(student, index)}
        </button>
      )}
      {id !== null && <span class="quiet id">{id}</span>}
    </>
  );
}
