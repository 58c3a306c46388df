import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { HEADINGS, type ListColumn, listColumnsOf } from "../../../analysis/students/screen-list.ts";
import { studentAt } from "../../../analysis/students/student-table.ts";
import { SCHOOL } from "../../../analysis/students/where.ts";
import type { Results } from "../../state/results.ts";
import type { Roster } from "../../state/roster.ts";
import { RowCells } from "./roster-cells.tsx";
import { StudentLink } from "./student-link.tsx";

/** After the student's own, and without a teacher or school that all rows share. `same` has the headers of those. */
export function columnsShown(report: Report, same: string[]): [Exclude<ListColumn, "name">, string][] {
  const { columns, schools } = report.students;
  const isSame: Partial<Record<ListColumn, boolean>> = {
    teacher: columns.some(({ isTeacher, header }) => isTeacher && same.includes(header)),
    school: same.includes(SCHOOL) || schools.length === 1,
  };
  return listColumnsOf(report).flatMap((column) =>
    column === "name" || isSame[column] ? [] : [[column, HEADINGS[column]]],
  );
}

function Heading({ roster, column }: { roster: Roster; column: ListColumn }): VNode {
  const { key, descending } = roster.sort.value;
  const direction = descending ? "descending" : "ascending";
  return (
    <th scope="col" class={`heads-${column}`} aria-sort={key === column ? direction : undefined}>
      <button type="button" class="sort" onClick={() => roster.sortBy(column)}>
        {HEADINGS[column]}
      </button>
    </th>
  );
}

export function RosterTable({
  results: { report, roster },
  indices,
}: {
  results: Results;
  indices: number[];
}): VNode {
  const columns = columnsShown(
    report,
    roster.kept.value.map(({ column }) => column.header),
  );
  return (
    <table class="roster">
      <caption class="visually-hidden">Students. The column headings sort the table.</caption>
      <thead>
        <tr>
          <Heading roster={roster} column="name" />
          {columns.map(([column]) => (
            <Heading key={column} roster={roster} column={column} />
          ))}
        </tr>
      </thead>
      <tbody>
        {indices.map((index) => {
          const student = studentAt(report.students, index);
          return (
            <tr key={index}>
              <th scope="row">
                <StudentLink student={student} index={index} />
              </th>
              <RowCells report={report} columns={columns} student={student} entry={index} />
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
