import { loadEngine } from "../../engine/engine.ts";
import type { Outcome } from "../messages.ts";
import { reportProgress } from "../progress.ts";
import * as scoring from "../test-scoring.ts";

export async function testScoring(request: scoring.ScoringRequest): Promise<Outcome<scoring.ScoringResults>> {
  return scoring.runTestScoring(await loadEngine(), request, reportProgress);
}

export async function plannedReliabilities(): Promise<scoring.PlannedReliability[]> {
  return scoring.plannedReliabilities(await loadEngine());
}
