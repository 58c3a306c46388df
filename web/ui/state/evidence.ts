// What the Evidence view asks for. Each piece is worked out on request, in a worker of its own.
import { saveCsv, saveFile } from "../save-file.ts";
import { reportFailure } from "./failure.ts";
import { comparisonJob, evidenceJob, groupsJob } from "./job.ts";
import { exportName, type Results } from "./results.ts";

const READING = "Reading your files";

export async function gatherEvidence({ inputs, evidence }: Results): Promise<void> {
  if (evidence.value || evidenceJob.progress.value) return;
  evidence.value = await evidenceJob.run(READING, (service) => service.evidence(inputs));
}

export async function gatherComparison({ inputs, comparison }: Results): Promise<void> {
  comparison.value = await comparisonJob.run(READING, async (service) => service.compareModels(inputs));
}

export async function gatherGroups({ inputs, groups }: Results, column: string): Promise<void> {
  groups.value = null;
  const found = await groupsJob.run(READING, async (service) => service.compareGroups(inputs, column));
  if (found) groups.value = found;
}

export function downloadTable({ report }: Results, kind: string, csv: string): void {
  saveCsv(exportName(report, kind), csv);
}

/** Without a byte order mark, which R would take as part of the first column's name. */
export function downloadDraws({ worker, report }: Results): void {
  worker.service
    .drawsCsv()
    .then((csv) => csv && saveFile(exportName(report, "draws"), csv, "text/csv"), reportFailure);
}
