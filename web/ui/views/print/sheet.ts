import type { Report } from "../../../analysis/planning/results.ts";
import type { StudentDetail } from "../../../analysis/students/results.ts";

export interface SheetProps {
  report: Report;
  detail: StudentDetail;
  /** Points into the report's students. */
  index: number;
}
