import { capitalised } from "../../../base/wording.ts";
import type { Column } from "../../parts/data-table.tsx";
import { gradeName } from "../../wording/students.ts";

export function gradeColumn(heading: string): Column<{ grade: number | null }> {
  return {
    heading,
    cell: ({ grade }) => (grade === null ? <strong>All grades</strong> : capitalised(gradeName(grade))),
  };
}
