// All that the worker, the command line and the API may take from below, beside `base` and `cohort`.

// For making a request: its choices, and its files.
export {
  DEFAULT_SEED,
  LINKS,
  MAX_YEARS,
  METHODS,
  MODELS,
  type ModelOptions,
  PRIORS,
  type Progress,
  type SimulationOptions,
} from "../analysis/design/options.ts";
export { overpromisedGroups } from "../analysis/evidence/overpromised.ts";
// For carrying or printing a result.
export {
  coefficientRows,
  groupName,
  learnedSentences,
  medianText,
  rangeSentences,
  referenceSentences,
  shareWithin,
  verdictOf,
} from "../analysis/evidence/presentation.ts";
export type * from "../analysis/evidence/results.ts";
export { BY_CHANCE, type Review, type ReviewCounts } from "../analysis/evidence/review/results.ts";
export type { Translations } from "../analysis/families/languages.ts";
export { type FamilyColumns, familyColumnsOf } from "../analysis/families/notice.ts";
export { readPhraseFiles } from "../analysis/families/read-phrases.ts";
export type { FitSummary, InferredFit } from "../analysis/fit/results.ts";
export type { ForecastYear, StudentForecast } from "../analysis/forecast/results.ts";
export type { Calibration } from "../analysis/irt/calibrate.ts";
export type { Curves } from "../analysis/irt/curves.ts";
export type { Growth, GrowthReport } from "../analysis/irt/growth.ts";
export { type GrowthOptions, MOST_PRIOR_YEARS } from "../analysis/irt/growth-from-scores.ts";
export { DEFAULT_SCALE, digitsFor, parseScale, SCALE_ADVICE, type Scale } from "../analysis/irt/scales.ts";
export type { Precision, ScoredStudent, Scores } from "../analysis/irt/score.ts";
export type { ItemSimulation } from "../analysis/irt/simulate-items.ts";
export type { Caseload, CaseloadChoices } from "../analysis/planning/caseload.ts";
export { hazardByGrade } from "../analysis/planning/hazard-by-grade.ts";
export { type PastQuestion, type PastResults, pastResults } from "../analysis/planning/past-results.ts";
export type { Report } from "../analysis/planning/results.ts";
export { type TimeQuestion, type TimeToExit, timeToExit } from "../analysis/planning/time-to-exit.ts";
export type { DistrictReport } from "../analysis/report/district-report.ts";
export type { Classification, DomainResult, Profile } from "../analysis/rules/results.ts";
export { type Listing, listingOf } from "../analysis/students/listing.ts";
export { bitOf, LISTS, type ListName } from "../analysis/students/lists.ts";
export { LONG_TERM_YEARS } from "../analysis/students/long-term.ts";
export type { RuleComparison, StudentDetail } from "../analysis/students/results.ts";
export { type Ranks, ranksOf } from "../analysis/students/student-order.ts";
export type { Targets } from "../analysis/targets/results.ts";
export {
  GIVEN_TARGETS,
  TARGET_RULES,
  TARGET_YEARS,
  type TargetChoices,
} from "../analysis/targets/rules.ts";
export type { SchoolTargets } from "../analysis/targets/schools.ts";
export { type Engine, loadEngine } from "../engine/engine.ts";
export type { Range } from "../engine/values.ts";
export { type CellParser, parseGrade, parseYear } from "../io/cells/cells.ts";
export type { ReadAccount } from "../io/columns/account.ts";
export { type ColumnChoices, ROLES } from "../io/columns/columns.ts";
export { isMappingFile, readMapping } from "../io/columns/saved-mapping.ts";
export { isCutsFile } from "../io/cuts/read-cuts.ts";
export { targetsIn } from "../io/cuts/read-targets.ts";
export { jsonIn } from "../io/formats/json.ts";
export { checkFileSizes } from "../io/formats/limits.ts";
export {
  isDocument,
  isHidden,
  isReadable,
  NOT_READABLE,
  READABLE_ENDINGS,
} from "../io/formats/packed/file-names.ts";
export { tablesIn, type Unpacked, unpackFiles } from "../io/formats/packed/unpack.ts";
export { pageWithModel } from "../io/formats/page-with-model.ts";
export { headerKey } from "../io/formats/table.ts";
export { type Cell, ROWS_IN_A_PIECE, writeCsv } from "../io/formats/write-csv.ts";
export { RESPONSE_ROLES, type ResponseHeaders } from "../io/items/response-columns.ts";
// The pipeline.
export { type Analysis, type AnalysisData, openAnalysis } from "./analysis.ts";
export { reportBeforeForecasts } from "./before-forecasts.ts";
export { isList, type Rows } from "./lazy-lists.ts";
export { attempt, type Outcome, outcomeOf } from "./outcome.ts";
export { inThisThread, type TaskPool } from "./parallel/tasks.ts";
export { MOST_THREADS, type Port, serveTasks, threadPool } from "./parallel/threads.ts";
export { caseloadOf, type ReleaseSettings, releaseOf } from "./release.ts";
export {
  type CohortWithCuts,
  type Files,
  type Host,
  type Output,
  READING,
  type Settings,
} from "./request.ts";
export { type Request, type Result, run, type Task } from "./run.ts";
export { settingsBesideModel } from "./settings/combine.ts";
export { isSettingsFile } from "./settings/file.ts";
export { CASELOAD_LIMITS, type KeysMarked, SMALLEST_GROUPS } from "./settings/schema.ts";
export { addTargets, schoolTargetsOf } from "./targets.ts";
export type { Check } from "./tasks/files.ts";
export { PLAN_TABLES, reportOutput } from "./tasks/plans.ts";
export type { ReviewedStudent } from "./tasks/review.ts";
export type { PlannedReliability } from "./tasks/scoring.ts";
export { SIMULATED_COHORT, SIMULATED_TEST } from "./tasks/simulations.ts";
export type { StudentTarget } from "./tasks/targets.ts";
