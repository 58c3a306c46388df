/** Springs, past or future, with an entry for each. Covariates are those of the cohort's `row`. */
export interface Occasions {
  row: Int32Array;
  time: Float64Array;
  grade: Int32Array;
  /** The calendar year of the spring, where the files give years. */
  year: Int32Array | null;
  /** 1 where the student may have been an English learner for some time before `time` 0, or else the chance of that. */
  partway: Uint8Array | Float64Array;
  /** The springs as an English learner that are known to have come before the first test in the files. */
  unseenYears: Uint8Array;
}
