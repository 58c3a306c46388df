import {
  attempt,
  type Caseload,
  type CaseloadChoices,
  caseloadOf,
  type DistrictReport,
  type Outcome,
  outcomeOf,
  type ReleaseSettings,
  type Result,
  reportOutput,
  run,
} from "../../app/index.ts";
import { heldAnalysis } from "../held.ts";
import type { Inputs } from "../messages.ts";
import { requestFrom } from "../requests.ts";

/** Read once, and only for the report. */
let disability: Promise<Result<"disability">> | undefined;

export function caseload(choices: CaseloadChoices): Outcome<Caseload | null> {
  return attempt(() => caseloadOf(heldAnalysis(), choices));
}

/** `inputs` are those of the analysis that this worker holds. */
export function districtReport(
  inputs: Inputs,
  settings: ReleaseSettings,
): Promise<Outcome<{ report: DistrictReport; notes: string[] }>> {
  const analysis = heldAnalysis();
  const { studentIds } = analysis.observed.cohort;
  disability ??= requestFrom(inputs).then((request) => run({ task: "disability", studentIds, ...request }));
  return outcomeOf(
    disability.then((read) => ({
      report: reportOutput(analysis, settings, read.disability).report,
      notes: read.notes,
    })),
  );
}
