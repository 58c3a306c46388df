import type { Report, StudentDetail } from "../../../analysis/report/results.ts";

export interface SheetProps {
  report: Report;
  detail: StudentDetail;
  /** Points into the report's students. */
  index: number;
}
