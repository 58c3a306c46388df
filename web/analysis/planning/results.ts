import type { ExitTable } from "../forecast/expected-exits.ts";
import type { StudentReport } from "../students/results.ts";
import type { GradeSummary } from "./cohort-summary.ts";

/** The students, and the district's figures. */
export interface Report extends StudentReport {
  grades: GradeSummary[];
  expectedExits: ExitTable | null;
}
