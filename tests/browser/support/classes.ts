import type { Page } from "playwright-core";
import { chooseFiles, csv, seeResults } from "./steps.ts";

/** Up to the list, for a district of `awkward-classes.js`. It gives the same files and settings as a request takes them. */
export async function openClasses(page: Page, texts: Record<string, string>, chosen: object = {}) {
  const settings = { ...chosen, enrollment: ["roster.csv"] };
  const uploads = Object.entries(texts).map(([name, text]) => csv(name, text));
  await chooseFiles(page, [
    ...uploads,
    csv("settings.json", JSON.stringify({ format: "exitcast-settings", version: 1, settings })),
  ]);
  await seeResults(page);
  return {
    files: { results: uploads.map(({ name, buffer }) => ({ name, bytes: new Uint8Array(buffer) })) },
    settings,
  };
}
