import { expect, test } from "vitest";
import { browserForTests } from "./support/browser.ts";
import { DISTRICT, textOf } from "./support/district.ts";
import {
  button,
  chooseFiles,
  csv,
  heading,
  openFiles,
  openStudent,
  openView,
  seeResults,
  studentRows,
} from "./support/steps.ts";

const open = browserForTests();

// A name has slipped into two other columns: into a message about the one, and into the groups of the other.
const ROWS = DISTRICT.filter(({ school }) => /^School [12]$/.test(school)).map((row, at) => {
  const number = row.student.slice(-3);
  const name = `Zuleika${number} "Zuzu" Quispe`;
  const [swd, language] = at === 0 ? [name, name] : [row.swd, Number(number) % 2 ? "Spanish" : "Somali"];
  return { ...row, student: `77310${number}`, name, swd, "Home language": language };
});
const ANYONE = /(?<![\d.])77310\d{3}|zuleika|zuzu|quispe/i;

test("with names hidden no view holds a name or an id, and every list that is saved says that it does", async () => {
  const page = await open();
  const everything = () =>
    page.evaluate(() => {
      const typed = [...document.querySelectorAll("input")].map(({ value }) => value);
      return [document.title, document.getElementById("app")?.outerHTML, ...typed].join("\n");
    });
  const isHidden = async (view) => expect(ANYONE.exec(await everything())?.[0], view).toBeUndefined();
  await chooseFiles(page, [csv("Zuleika Quispe and others.csv", textOf(ROWS))]);
  await seeResults(page);
  expect(await everything()).toMatch(ANYONE);
  await page.getByLabel("Find a name or ID").fill("Zuleika");
  await button(page, "Print a page for each").click();
  await page.locator(".sheet").first().waitFor();
  await page.getByLabel("Hide names").check();
  await page.locator(".sheet").first().waitFor();
  // The labels are drawn by lot, so their order is not that of the names.
  const batch = (await page.locator(".sheets").innerText()).match(/Student [A-Z]\d[A-Z]/g) ?? [];
  expect(batch.length).toBeGreaterThan(5);
  expect(batch).toEqual(batch.toSorted());
  await openView(page, "Students");

  const label = await studentRows(page).filter({ hasText: "%" }).first().getByRole("button").innerText();
  expect(label).toMatch(/^Student [A-Z]\d[A-Z]$/);
  await openStudent(page);
  await heading(page, label);
  await isHidden("One student");
  await button(page, "Print this student").click();
  for (const version of await page.getByLabel("Version").locator("option").allTextContents()) {
    await page.getByLabel("Version").selectOption(version);
    await page.locator(".sheet").first().getByText(label).waitFor();
    await isHidden(version);
  }

  const lists: string[] = [];
  await openView(page, "Students");
  await button(page, "Print the list").click();
  await page.locator(".sheet").first().waitFor();
  await isHidden("The printed list");
  for (const view of [
    "Students",
    "District",
    "Review",
    "For teachers",
    "Files",
    "Evidence",
    "Models",
    "Test scoring",
  ]) {
    await openView(page, view);
    if (view === "Review") await heading(page, "Each student");
    if (view === "Evidence") {
      await page.getByLabel("Column to compare by").selectOption("swd");
      await button(page, "Compare the groups").click();
      await page.getByText("(hidden) is not a number").waitFor();
      await isHidden("A message on Evidence");
      await page.getByLabel("Column to compare by").selectOption("Home language");
      await button(page, "Compare the groups").click();
      await page.getByRole("table", { name: "Median time to exit by group" }).waitFor();
    }
    await isHidden(view);
    for (const save of await page
      .getByRole("button", { name: /save for excel|this list (for|as)|all (forecasts|levels)/i })
      .all()) {
      expect(await save.innerText()).toMatch(/with names and IDs$/);
      const [saved] = await Promise.all([page.waitForEvent("download"), save.click()]);
      lists.push(saved.suggestedFilename());
    }
  }
  expect(lists.length).toBeGreaterThan(3);
  expect(lists.filter((name) => !name.includes("with-names-and-ids"))).toEqual([]);

  await openView(page, "Files");
  await button(page, "Show names").click();
  await openFiles(page);
  expect(await everything()).toMatch(ANYONE);
});
