import type { VNode } from "preact";
import type { ListName } from "../../../analysis/students/lists.ts";
import { SCHOOL } from "../../../analysis/students/where.ts";
import { NO_FILTERS } from "../../state/roster.ts";
import { goTo } from "../../state/route.ts";
import type { Scope } from "./question.tsx";

/** Opens a list on Students, with no other filter than the school. */
export function ListLink({ results, school, list, label }: Scope & { list: ListName; label: string }): VNode {
  const open = (): void => {
    const { roster, report } = results;
    const values: Record<string, number> =
      school === null ? {} : { [SCHOOL]: report.students.schools.indexOf(school) };
    roster.filter({ ...NO_FILTERS, list, values });
    goTo({ view: "students" });
  };
  return (
    <button type="button" class="link" onClick={open}>
      {label}
    </button>
  );
}
