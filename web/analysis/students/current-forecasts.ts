import { enrolledStudents } from "../../cohort/enrollment.ts";
import type { Engine } from "../../engine/engine.ts";
import type { EngineCohort } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import type { ExitTable } from "../forecast/expected-exits.ts";
import { forecastExits } from "../forecast/forecast.ts";
import type { Forecaster } from "../forecast/forecaster.ts";
import type { StudentTable } from "./student-table.ts";
import { tabulateStudents } from "./tabulate-students.ts";

export interface Forecasts {
  /** With a forecast for each who is enrolled. */
  students: StudentTable;
  expectedExits: ExitTable;
  notes: string[];
  forecaster: Forecaster;
}

export function forecastWith(
  engine: Engine,
  { observed, data }: { observed: Observed; data?: EngineCohort },
  forecaster: Forecaster,
  years: number,
  progress?: Progress,
): Forecasts {
  const current = enrolledStudents(observed.enrollment);
  const { columns, ...rest } = forecastExits(
    engine,
    { observed, data },
    forecaster,
    current,
    years,
    progress,
  );
  return {
    ...rest,
    students: tabulateStudents(observed, forecaster.specification.rule, columns, progress),
    forecaster,
  };
}
