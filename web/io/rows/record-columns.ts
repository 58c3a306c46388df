import type { Cohort, ScoreColumn, TestScale } from "../../cohort/cohort.ts";
import type { Labels } from "./labels.ts";
import type { CovariateRecords } from "./read-covariate.ts";

/** Who was tested when: what has to be known before a test and scale can be chosen. */
export interface Sittings {
  student: Labels;
  grade: Float32Array;
  year: Float32Array | null;
}

/** Every record as numbers, in the files' order. The entries of records that were dropped mean nothing. */
export interface Records extends Sittings {
  test: TestScale;
  definition: Cohort["standard"];
  /** Names stay in the source, since only each student's latest is needed. */
  hasNames: boolean;
  school: Labels;
  time: Float64Array | null;
  scores: ScoreColumn[];
  parts: Cohort["parts"];
  status: Float64Array | null;
  exited: Float32Array | null;
  /** 1 for a prior year's result that a later year's row repeats. */
  restated: Uint8Array;
  /** Per student, not per record. */
  entryYear: Float64Array | null;
  /** Per student: an `ExitSource`. */
  exitSource: Uint8Array;
  departures: Cohort["departures"];
  covariates: Map<string, CovariateRecords>;
  simulated: boolean;
}
