// What the Evidence and Review views ask for. Each piece is worked out on request, in a worker of its own.

import { signal } from "@preact/signals";
import type { Review } from "../../analysis/evidence/review/results.ts";
import { reviewCsv } from "../../analysis/evidence/review/tables.ts";
import { LARGEST_SAMPLE } from "../../analysis/evidence/sample.ts";
import { READING } from "../../app/request.ts";
import { textAt } from "../../base/packed-texts.ts";
import { saveCsv, saveFile } from "../save-file.ts";
import { make } from "./downloads.ts";
import { comparisonJob, evidenceJob, groupsJob, type Job, reviewJob, type Work } from "./job.ts";
import { exportName, listName, type Results } from "./results.ts";

const underWay = new Set<Promise<unknown>>();

/** Each piece reads every file. Those of a cohort large enough to be sampled take turns, to stay within memory. */
function run<Value>({ report }: Results, job: Job, work: Work<Value>): Promise<Value | null> {
  const earlier = report.students.count > LARGEST_SAMPLE ? [...underWay] : [];
  const running = job.run(earlier.length > 0 ? "Waiting for the other tests" : READING, async (service) => {
    await Promise.all(earlier);
    return work(service);
  });
  underWay.add(running);
  return running.finally(() => underWay.delete(running));
}

export async function gatherEvidence(results: Results): Promise<void> {
  const { inputs, evidence } = results;
  if (evidence.value || evidenceJob.progress.value) return;
  evidence.value = await run(results, evidenceJob, (service) => service.evidence(inputs));
}

/** The evidence on show stays until this is done. */
export async function holdOutStudents(results: Results): Promise<void> {
  const found = await run(results, evidenceJob, (service) => service.evidence(results.inputs, true));
  if (found) results.evidence.value = found;
}

export async function gatherComparison(results: Results): Promise<void> {
  const { inputs, comparison } = results;
  comparison.value = await run(results, comparisonJob, async (service) => service.modelComparison(inputs));
}

export async function gatherGroups(results: Results, column: string): Promise<void> {
  const { inputs, groups } = results;
  groups.value = null;
  const found = await run(results, groupsJob, async (service) => service.groupComparison(inputs, column));
  if (found) groups.value = found;
}

const WHOLE_LIST = { school: "", teacher: "", result: "", page: 0 };

/** They outlast the view, so that Back from a student returns to the same place. */
export const reviewChoices = signal(WHOLE_LIST);

export async function gatherReview(results: Results): Promise<void> {
  const { inputs, review } = results;
  if (review.value || reviewJob.progress.value) return;
  reviewChoices.value = WHOLE_LIST;
  review.value = await run(results, reviewJob, async (service) => service.review(inputs));
}

export function downloadReview({ report }: Results, review: Review, entries: Int32Array): void {
  const { ids, names } = report.students;
  const pieces = reviewCsv(review, entries, (student) => [
    textAt(ids, student),
    names && textAt(names, student),
  ]);
  saveCsv(listName(report, "review"), new Blob([...pieces]));
}

export function downloadTable({ report }: Results, kind: string, csv: string): void {
  saveCsv(exportName(report, kind), csv);
}

/** Without a byte order mark, which R would take as part of the first column's name. */
export async function downloadDraws(results: Results): Promise<void> {
  const made = await make(results, { task: "analysis", form: "drawsCsv" });
  if (made && "value" in made && made.value)
    saveFile(exportName(results.report, "draws"), made.value, "text/csv");
}
