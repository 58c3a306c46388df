import type { ExitTable } from "../forecast/expected-exits.ts";
import type { StudentReport } from "../students/results.ts";
import type { GradeSummary, TimeToExit } from "./cohort-summary.ts";
import type { Planning } from "./planning.ts";

/** The students, and the district's figures. */
export interface Report extends StudentReport {
  grades: GradeSummary[];
  timeToExit: TimeToExit | null;
  expectedExits: ExitTable | null;
  planning: Planning;
}
