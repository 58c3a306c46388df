import { expect, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import {
  button,
  expectChartsNamedApart,
  openDistrict,
  openView,
  seeResults,
  shows,
  studentRows,
  typeClass,
} from "./support/steps.ts";

const open = browserForTests();

const focused = (page) => page.evaluate(() => document.activeElement.textContent);

test("coming back finds each view as it was left, and Next keeps the focus", async () => {
  const page = await open();
  await button(page, "Try the ELPA21 example").click();
  await seeResults(page);

  await button(page, "Next").press("Enter");
  await page.getByText("Showing 51 to 100").waitFor();
  expect(await page.locator(":focus .roster").count()).toBe(1);
  const link = studentRows(page).nth(20).getByRole("button");
  await link.scrollIntoViewIfNeeded();
  const place = () => page.evaluate(() => [Math.round(scrollY), document.activeElement.textContent]);
  await link.focus();
  const left = await place();
  expect(left[0]).toBeGreaterThan(300);
  await link.press("Enter");
  await shows(page, "All the numbers");
  await page.goBack();
  await expect.poll(place).toEqual(left);

  await link.press("Enter");
  const title = await page.getByRole("heading", { name: /^Student ./, level: 1 }).innerText();
  await button(page, "Next").press("Enter");
  await expect.poll(() => page.locator("h1").innerText()).not.toBe(title);
  await shows(page, "All the numbers");
  expect(await focused(page)).toBe("Next");
  await expectChartsNamedApart(page);
  await button(page, "Back to students").click();
  await expect.poll(place).toEqual(left);

  await openDistrict(page);
  const [school] = await page.getByLabel("School", { exact: true }).selectOption({ index: 2 });
  await page.locator(".questions:not(:has(.working))").waitFor();
  await page.getByLabel("Reading weight").fill("35");
  await expectChartsNamedApart(page);
  await openView(page, "Start");
  await button(page, "Add your class").click();
  await page.getByLabel("Which state?").selectOption("Ohio");
  await typeClass(page, [["Ana"]]);
  await page.goBack();
  await page.goForward();
  expect(await page.getByLabel("Name, student 1").inputValue()).toBe("Ana");
  await page.evaluate(() => history.go(-2));
  expect(await page.getByLabel("Reading weight").inputValue()).toBe("35");
  expect(await page.getByLabel("School", { exact: true }).inputValue()).toBe(school);
});

test("after a reload, Back leaves the page", async () => {
  const page = await open();
  for (const view of ["For researchers", "Start", "For researchers"]) await openView(page, view);
  await page.reload();
  await openView(page, "For researchers");
  await page.goBack();
  await page.getByText("Drop your score files").waitFor();
  await page.evaluate(() => history.back());
  await page.waitForURL("about:blank");
});

test.for(["Array.prototype.toSorted", "window.WebAssembly"])(
  "a browser without %s is told what it needs",
  async (feature) => {
    const page = await open("about:blank");
    await page.addInitScript(`delete ${feature}`);
    await page.goto(FROM_DISK);
    expect(await page.locator("body").innerText()).toMatch(/^This browser is too old.*anything newer\.$/);
  },
);
