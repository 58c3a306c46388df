import {
  attempt,
  type Caseload,
  type CaseloadChoices,
  caseloadOf,
  type DistrictReport,
  type Outcome,
  type ReleaseSettings,
  reportOutput,
} from "../../app/index.ts";
import { heldAnalysis } from "../held.ts";

export function caseload(choices: CaseloadChoices): Outcome<Caseload | null> {
  return attempt(() => caseloadOf(heldAnalysis(), choices));
}

export function districtReport(settings: ReleaseSettings): Outcome<DistrictReport> {
  return attempt(() => reportOutput(heldAnalysis(), settings).report);
}
