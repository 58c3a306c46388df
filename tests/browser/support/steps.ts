// What a user does, by the words on the page.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { InputFile } from "../../../web/base/input-file.ts";

/** A district's list is drawn before its chances are ready. */
const FINISHED_LIST = ".roster:not([aria-busy])";

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export function csv(name: string, text: string): Upload {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

export function upload({ name, bytes }: InputFile): Upload {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
}

export function shows(page: Page, text: string | RegExp): Promise<void> {
  return page.getByText(text).first().waitFor();
}

export function example(name: string): Upload {
  return csv(name, readFileSync(new URL(`../../../public/${name}`, import.meta.url), "utf8"));
}

export const STUDY = [example("example-study.csv"), example("example-study-cuts.csv")];

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true }).first();
}

export function heading(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("heading", { name, exact: true }).waitFor();
}

export function mainText(page: Page): Promise<string> {
  return page.getByRole("main").innerText();
}

export async function chooseFiles(
  page: Page,
  files: Upload[] | string,
  label = "Choose files",
): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(files);
}

function untilIdle(page: Page): Promise<void> {
  return page.locator("main:not(:has(.floating progress))").waitFor();
}

/** The page goes straight there, unless it has a question or the user is at work on the files. */
export async function seeResults(page: Page): Promise<void> {
  const list = page.locator(FINISHED_LIST);
  const onward = button(page, "See the results");
  await list.or(onward).waitFor();
  await untilIdle(page);
  if (await onward.isVisible()) await onward.click();
  await list.waitFor();
}

/** With every card open. */
export async function openFiles(page: Page): Promise<void> {
  await page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: "Files" }).waitFor();
  await page.locator("main:not(:has(.start))").waitFor();
  await untilIdle(page);
  if (!(await page.title()).startsWith("Files")) await openView(page, "Files");
  await page.locator(".folds").waitFor();
  await untilIdle(page);
  await page.locator(".folded").evaluateAll((cards) => {
    for (const card of cards) card.open = true;
  });
}

export function studentRows(page: Page): Locator {
  return page.locator(`${FINISHED_LIST} tbody tr`);
}

export async function openStudent(
  page: Page,
  row = studentRows(page).filter({ hasText: "%" }),
): Promise<void> {
  await row.first().getByRole("button").click();
  await shows(page, "All the numbers");
}

const SECTION_OF: Record<string, string> = {
  Review: "District",
  "District report": "District",
  "For teachers": "District",
  Evidence: "For researchers",
  Models: "For researchers",
  "Test scoring": "For researchers",
};

export async function openView(page: Page, name: string): Promise<void> {
  if (name === "Start") return button(page, "Exitcast: back to the start").click();
  const press = (tabs: string, tab: string) =>
    page.getByRole("navigation", { name: tabs }).getByRole("button", { name: tab, exact: true }).click();
  await press("Views", SECTION_OF[name] ?? name);
  if (name in SECTION_OF) await press(SECTION_OF[name], name);
}

/** With every question answered, and by default with all that folds open. */
export async function openDistrict(page: Page, isUnfolded = true): Promise<void> {
  await openView(page, "District");
  await page.locator(".questions:not(:has(.working))").waitFor();
  if (!isUnfolded) return;
  // One card is worked out only once it is open, and has a fold of its own.
  for (let round = 0; round < 2; round++) {
    await page.locator("main details").evaluateAll((folds) => {
      for (const fold of folds) fold.open = true;
    });
    await page.locator("main:not(:has(.folded .working))").waitFor();
  }
}

export async function openEvidence(page: Page): Promise<void> {
  await openView(page, "Evidence");
  await heading(page, "In-sample fit, which is not a forecast");
}

export async function download(page: Page, label: string): Promise<string> {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return readFileSync(await saved.path(), "utf8");
}

export async function expectChartsNamedApart(page: Page): Promise<void> {
  const names: string[] = [];
  for (const save of await page.getByRole("button", { name: "Save as SVG" }).all()) {
    const [saved] = await Promise.all([page.waitForEvent("download"), save.click()]);
    names.push(saved.suggestedFilename());
  }
  expect(names.length).toBeGreaterThan(1);
  expect(names).toEqual([...new Set(names)]);
}

/** From Start through every view, stopping at each. */
export async function tour(
  page: Page,
  files: Upload[],
  stop: (view: string) => Promise<void>,
): Promise<void> {
  await chooseFiles(page, files);
  await openFiles(page);
  await stop("Files");
  await seeResults(page);
  await stop("Students");
  await button(page, "Print the list").click();
  await page.locator(".sheet").first().waitFor();
  await stop("Print the list");
  for (const view of ["For researchers", "Models"]) {
    await openView(page, view);
    await page.getByRole("heading", { name: view, level: 1 }).waitFor();
    await stop(view);
  }
  await openView(page, "Students");
  await openStudent(page);
  await stop("One student");
  await button(page, "Print this student").click();
  await page.locator(".sheet").waitFor();
  await stop("Print");
  await openDistrict(page);
  await stop("District");
  await openView(page, "For teachers");
  await heading(page, "Share the model");
  await stop("For teachers");
  // Files without years have no spring to review.
  if (await button(page, "Review").isVisible()) {
    await openView(page, "Review");
    await heading(page, /^Each student$|nothing to review/);
    await stop("Review");
  }
  await openEvidence(page);
  await stop("Evidence");
}

/** On "Add your class". Each student is a line of cells, from the name on. */
export async function typeClass(page: Page, students: string[][]): Promise<void> {
  await page.getByLabel("Name, student 1", { exact: true }).click();
  for (const cells of students) {
    for (const [at, cell] of cells.entries()) {
      if (at > 0) await page.keyboard.press("Tab");
      await page.keyboard.type(cell);
    }
    await page.keyboard.press("Enter");
  }
}

/** Everything that a page can leave in the browser. */
export async function storedInBrowser(page: Page): Promise<unknown[]> {
  const stored = await page.evaluate(async () => [
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()),
    // A page on disk can have neither.
    ...(location.protocol === "file:"
      ? []
      : [...(await caches.keys()), ...(await navigator.serviceWorker.getRegistrations())]),
  ]);
  return [...stored, ...(await page.context().cookies())];
}
