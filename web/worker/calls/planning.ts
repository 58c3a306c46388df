import {
  attempt,
  type Caseload,
  type CaseloadChoices,
  caseloadOf,
  type DistrictReport,
  hazardByGrade,
  loadEngine,
  type Outcome,
  type PastQuestion,
  type PastResults,
  pastResults,
  type ReleaseSettings,
  releaseOf,
  reportOutput,
  type TimeQuestion,
  type TimeToExit,
  timeToExit,
} from "../../app/index.ts";
import { heldAnalysis } from "../held.ts";

export function caseload(choices: CaseloadChoices): Outcome<Caseload | null> {
  return attempt(() => caseloadOf(heldAnalysis(), choices));
}

export function districtReport(settings: ReleaseSettings): Outcome<DistrictReport> {
  return attempt(() => reportOutput(heldAnalysis(), settings).report);
}

export function pastSprings(question: PastQuestion): Outcome<PastResults> {
  return attempt(() => pastResults(releaseOf(heldAnalysis(), {}), question));
}

/** With an engine of its own, since this takes as much memory as a fit. */
export async function modelsHazard(): Promise<ReturnType<typeof hazardByGrade>> {
  const fitted = heldAnalysis().model?.fitted;
  return fitted?.specification.hazard ? hazardByGrade(await loadEngine(), fitted) : null;
}

export function exitCurves(question: TimeQuestion): Outcome<TimeToExit | null> {
  return attempt(() => timeToExit(releaseOf(heldAnalysis(), {}), question));
}
