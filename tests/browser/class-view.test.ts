// The class at a glance and one student's page, as a teacher meets them on a laptop.
import { expect, test } from "vitest";
import { elpa21Classes, elpacClasses, oneScoreClasses, widaClasses } from "../worlds/awkward-classes.js";
import { browserForTests } from "./support/browser.ts";
import { openClasses } from "./support/classes.ts";
import {
  button,
  chooseFiles,
  csv,
  heading,
  mainText,
  openFiles,
  openStudent,
  openView,
  seeResults,
  shows,
  studentRows,
} from "./support/steps.ts";

const open = browserForTests();

const WIDA = widaClasses(1, 2026);
const MASSACHUSETTS = { exitRule: "massachusetts" };

async function onLaptop(texts, settings) {
  const page = await open();
  await page.setViewportSize({ width: 1366, height: 768 });
  await openClasses(page, texts, settings);
  return page;
}

const namesIn = (rows) => rows.getByRole("button").allInnerTexts();
const rowsOnScreen = (page) =>
  studentRows(page).evaluateAll(
    (rows) => rows.filter((row) => row.getBoundingClientRect().bottom <= innerHeight).length,
  );
const overflow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

test.for([
  ["WIDA", WIDA, MASSACHUSETTS],
  ["WIDA of 2027", widaClasses(1), { exitRule: "georgia" }],
  ["ELPA21", elpa21Classes(1), {}],
  ["ELPAC", elpacClasses(1), {}],
  ["one score", oneScoreClasses(1), {}],
] as const)(
  "%s: ten children fit the screen, every page has under 300 words, and nothing is cut off",
  async ([, texts, settings]) => {
    const page = await onLaptop(texts, settings);
    expect(await rowsOnScreen(page)).toBeGreaterThanOrEqual(10);
    expect(await studentRows(page).getByRole("img").count()).toBe(33);

    await page.getByLabel("Teacher", { exact: true }).selectOption("Room 4");
    const names = await namesIn(studentRows(page));
    await button(page, names[0]).click();
    for (const name of names) {
      await heading(page, name);
      if (name !== "Quang A.") await page.locator(".plot svg").first().waitFor();
      // The header, the footer and every number on the charts count too.
      const words = (await page.locator("body").innerText())
        .split(/\s+/)
        .filter((word) => /[\p{L}\p{N}]/u.test(word));
      expect(words.length, name).toBeLessThan(300);
      await button(page, "Next").dispatchEvent("click");
    }

    await button(page, "Back to students").click();
    for (const width of [1344, 1000, 320]) {
      await page.setViewportSize({ width, height: 768 });
      expect(await overflow(page), `at ${width} pixels`).toBe(0);
    }
    await button(page, "Print the list").click();
    // As wide as A4 within its margins.
    await page.setViewportSize({ width: 695, height: 768 });
    await page.emulateMedia({ media: "print" });
    await page.locator(".sheet").waitFor();
    expect(await overflow(page), "on paper").toBe(0);
  },
);

test("ten children fit the screen with names as long as real ones", async () => {
  const roster = WIDA["roster.csv"]
    .replace(/,(\w+) ([AB])\.,/g, ',"Hernández-Villaseñor, $1 $2.",')
    .replaceAll("Room", "Ms. Okafor, room")
    .replace(/Ms\..*?\d/g, '"$&"');
  const page = await onLaptop(
    { "tests.csv": WIDA["tests.csv"].replaceAll("School ", "Lincoln Elementary "), "roster.csv": roster },
    MASSACHUSETTS,
  );
  expect(await rowsOnScreen(page)).toBeGreaterThanOrEqual(10);
  for (const width of [1344, 1000]) {
    await page.setViewportSize({ width, height: 768 });
    expect(
      await page.locator(".class-table").evaluate((table) => table.scrollWidth - table.clientWidth),
      `at ${width} pixels`,
    ).toBe(0);
  }
});

test("the list keeps its filters, and names each saved file by them", async () => {
  // Files cannot be added to an example.
  const tests = WIDA["tests.csv"].replace(/,(simulated|1)$/gm, "");
  const page = await onLaptop({ ...WIDA, "tests.csv": tests }, MASSACHUSETTS);
  const savedName = async () => {
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save for Excel" }).click(),
    ]);
    return saved.suggestedFilename();
  };
  await page.getByLabel("Teacher", { exact: true }).selectOption("Room 4");
  expect(await savedName()).toBe("exitcast-students-room-4.xlsx");

  // An arrow key moves through one filter's values, and adds no other.
  await button(page, "Filter").click();
  await page.getByLabel("IEP", { exact: true }).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  expect(await page.locator(".kept button").allInnerTexts()).toEqual([expect.stringContaining("IEP: Yes")]);
  expect(await savedName()).toBe("exitcast-students-room-4-iep-yes.xlsx");
  const withIep = await namesIn(studentRows(page));
  expect(withIep).toHaveLength(4);

  await page.getByLabel("Hide names").check();
  expect([await studentRows(page).count(), await page.locator(".kept").innerText()]).toEqual([
    4,
    expect.stringContaining("IEP: Yes"),
  ]);
  await page.getByLabel("Hide names").uncheck();

  const [, id] = /^(\d+),/m.exec(WIDA["roster.csv"]);
  await openFiles(page);
  await chooseFiles(page, [csv("targets.csv", `student,target level\n${id},4.1\n`)], "Add files");
  await seeResults(page);
  await shows(page, "from your file of targets");
  expect(await namesIn(studentRows(page))).toEqual(withIep);
});

test("a first level that is typed sets the target, on the page and the list", async () => {
  const page = await onLaptop(WIDA, MASSACHUSETTS);
  const row = studentRows(page).filter({ hasText: "First level unknown" }).first();
  const [name] = await namesIn(row);
  await openStudent(page, row);
  await page.getByText("Type the first level").click();
  await page.getByLabel("First level").selectOption("1.0");
  await page.getByLabel("In spring", { exact: true }).selectOption("2022");
  await button(page, "Count from this").click();
  await shows(page, "First level: 1.0, in 2022");
  // Five years after the first test, the target is the exit level.
  expect(await mainText(page)).toMatch(/Target\s+Grade \d+, 2027\s+Level 4\.2/);
  expect(await mainText(page)).not.toContain("unknown");
  await button(page, "Back to students").click();
  expect(await studentRows(page).filter({ hasText: name }).innerText()).not.toContain("unknown");
});

test("Back and Next follow the review's list, and the list's Next takes the focus to its top", async () => {
  const page = await onLaptop(WIDA, MASSACHUSETTS);
  await page.getByLabel("More lists").selectOption("all");
  await button(page, "Next").press("Enter");
  await shows(page, "Showing 51 to 100");
  await page.keyboard.press("Tab");
  const top = await page.evaluate(() => document.activeElement.getBoundingClientRect().top);
  expect(top).toBeGreaterThanOrEqual(0);
  expect(top).toBeLessThan(200);

  await openView(page, "Review");
  await page.getByLabel("Show", { exact: true }).selectOption("above");
  const reviewed = page.getByRole("region", { name: "Each student's score and range" }).locator("tbody tr");
  const [first, second] = await namesIn(reviewed);
  await button(page, first).click();
  await button(page, "Next").click();
  await heading(page, new RegExp(`${second}$`));
  await button(page, "Back to review").click();
  expect((await namesIn(reviewed)).slice(0, 2)).toEqual([first, second]);
});

test("a child with two teachers is on both lists, and has one page; a school is offered only if someone is in it", async () => {
  const roster = WIDA["roster.csv"].split("\n");
  const page = await onLaptop(
    {
      // Only students who have left are in this one.
      "tests.csv": `${WIDA["tests.csv"]}${WIDA["tests.csv"].split("\n")[1].replace(/^\d+,School \d/, "8888888,SCHOOL ONE")}\n`,
      "roster.csv": `${roster.join("\n")}${roster[1].replace("Room 4", "Room 9")}\n`,
    },
    MASSACHUSETTS,
  );
  await button(page, "Filter").click();
  expect(await page.getByLabel("School", { exact: true }).locator("option").allInnerTexts()).toEqual([
    "All schools",
    "School 1",
    "School 2",
    "School 3",
  ]);
  await button(page, "Print the list").click();
  await page.locator(".sheet").first().waitFor();
  expect(await page.locator(".sheet tbody tr").count()).toBe(34);
  await button(page, "A page for each student, in this order").click();
  await shows(page, "33 pages for 33 students");
});
