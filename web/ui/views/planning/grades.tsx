import type { Column } from "../../parts/data-table.tsx";
import { capitalised, gradeName } from "../../wording/students.ts";

interface Group {
  school: string | null;
  grade: number | null;
}

/** One school's groups, or the whole file's for null, by grade and with their total last. */
export function gradesIn<Row extends Group>(groups: Row[], school: string | null): Row[] {
  return groups
    .filter((group) => group.school === school)
    .sort((a, b) => (a.grade ?? Number.MAX_VALUE) - (b.grade ?? Number.MAX_VALUE));
}

export function gradeColumn(heading: string): Column<{ grade: number | null }> {
  return {
    heading,
    cell: ({ grade }) => (grade === null ? <strong>All grades</strong> : capitalised(gradeName(grade))),
  };
}
