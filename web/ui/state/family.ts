// The district's choices for its family pages, and the files that go out and come back.

import { signal } from "@preact/signals";
import type { FamilyChoices } from "../../analysis/families/batch.ts";
import { withTranslations } from "../../analysis/families/languages.ts";
import type { Problem } from "../../base/problem.ts";
import type { PickedFile } from "../picked-files.ts";
import { choices, choose } from "./choices.ts";
import { download } from "./downloads.ts";
import { listName, type Results } from "./results.ts";

/** What came of the last phrases that were loaded. */
export const loadedPhrases = signal<{ languages: string[] } | { problems: Problem[] } | null>(null);

export function chooseForFamilies(change: FamilyChoices): void {
  choose({ familyPages: { ...choices.value.familyPages, ...change } });
}

export function downloadPhrases(results: Results): void {
  download(results, "exitcast-phrases.xlsx", { task: "families", form: "phrases" });
}

export function downloadMailMerge(results: Results, students: Int32Array): void {
  const name = listName(results.report, "mail-merge", "xlsx");
  download(results, name, { task: "families", students, form: "workbook" });
}

/** A file with a fault changes nothing. */
export async function loadPhrases({ worker }: Results, picked: PickedFile[]): Promise<void> {
  const files = picked.map(async ({ path, file }) => ({
    name: path,
    bytes: new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0)),
  }));
  const { translations = {} } = choices.value.familyPages;
  const outcome = await worker.service.phrases(await Promise.all(files), translations);
  loadedPhrases.value = "problems" in outcome ? outcome : { languages: Object.keys(outcome.value) };
  if ("value" in outcome)
    chooseForFamilies({
      translations: withTranslations(translations, outcome.value),
    });
}
