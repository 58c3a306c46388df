// A district's list is drawn before its chances are ready.
import { expect, test } from "vitest";
import { exportsOf, widaDistrict } from "../worlds/wida.js";
import { browserForTests } from "./support/browser.ts";
import { button, chooseFiles, csv, heading, openStudent, seeResults, studentRows } from "./support/steps.ts";

const open = browserForTests();

const FILES = Object.entries(exportsOf(widaDistrict(1, { entrants: 220 }))).map(([name, text]) =>
  csv(name, text),
);

/** The page does this itself as the list appears, so that the test cannot lose a race with the fit. */
const onFirstList = (page, action: string) =>
  page.evaluate(`new MutationObserver((_, observer) => {
    if (!document.querySelector(".roster[aria-busy]")) return;
    observer.disconnect();
    ${action}
  }).observe(document.body, { subtree: true, childList: true })`);

test("the chances fill in, and nothing that was shown changes", async () => {
  const page = await open();
  await page.evaluate(() => {
    window.drawn = [];
    new MutationObserver(() => {
      const cells = document.querySelectorAll(".roster tbody :is(th, td)");
      if (cells.length === 0) return;
      const table = [...cells].map((cell) => cell.textContent.trim());
      const now = { table, lists: document.querySelector(".lists").textContent };
      if (JSON.stringify(now) !== JSON.stringify(window.drawn.at(-1))) window.drawn.push(now);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await chooseFiles(page, FILES);
  await seeResults(page);

  const [first, last, ...more] = await page.evaluate("drawn");
  expect(more).toEqual([]);
  expect(first.table.join()).not.toMatch(/%|to work on|No forecast/);
  expect(first.lists).not.toMatch(/Near exit|Likely/);
  expect(last.table.join()).toContain("%");
  expect(last.lists).toContain("Near exit");
  expect(last.table.length).toBe(first.table.length);
  const changed = first.table.filter((text, at) => text !== "…" && !last.table[at].startsWith(text));
  expect(changed).toEqual([]);
});

test("Cancel takes the list away and keeps the files, and a search that is begun meanwhile stays", async () => {
  const page = await open();
  await onFirstList(page, `document.querySelector("progress + button").click();`);
  await chooseFiles(page, FILES);
  await heading(page, "Files");
  expect(await page.locator(".roster").count()).toBe(0);

  await onFirstList(
    page,
    `const search = document.getElementById("search");
    search.value = "student20";
    search.dispatchEvent(new Event("input"));
    window.search = search;`,
  );
  await button(page, "See the results").click();
  await studentRows(page).filter({ hasText: "%" }).first().waitFor();
  expect(await page.evaluate("window.search.isConnected && window.search.value")).toBe("student20");
  for (const row of await studentRows(page).allInnerTexts()) expect(row).toMatch(/^Student20/);
  await openStudent(page);
});
