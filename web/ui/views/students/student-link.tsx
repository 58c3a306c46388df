import type { VNode } from "preact";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { namesHidden } from "../../state/preferences.ts";
import { goTo, route } from "../../state/route.ts";
import { shownName } from "../../wording/names.ts";

/** `among` is the whole list, in its order, for Previous and Next. */
export function StudentLink({ student, among }: { student: StudentSummary; among: Int32Array }): VNode {
  const { entry: index } = student;
  return (
    <button
      type="button"
      class="link"
      onClick={() =>
        goTo({ view: "student", index, from: { route: route.value, among, wasHidden: namesHidden.value } })
      }
    >
      {shownName(student, index)}
    </button>
  );
}
