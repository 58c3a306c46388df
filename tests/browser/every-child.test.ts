import { expect, test } from "vitest";
import { DISTRICT, ROSTER } from "../web/app/every-child.ts";
import { rosterOf, TESTS } from "../web/app/rosters.ts";
import { browserForTests } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  mainText,
  openFiles,
  seeResults,
  shows,
  studentRows,
  upload,
} from "./support/steps.ts";

const open = browserForTests();

/** What each kind of child's page must say, and must not. */
const PAGES: [name: string, says: RegExp, never: RegExp][] = [
  ["Kid 0", /Latest test.*Level 3\.1.*chance/s, /No forecast|Other tests/],
  ["Kid 1", /English learner, year 4\b(?!\+).*Other tests.*WIDA Screener\s+2022-23/s, /No forecast/],
  ["Kid 37", /exit in 2021/, /chance|exited in grade/],
  ["Kid 38", /not enrolled on this year's roster/, /chance/],
  ["Kid 39", /roster says that this student has graduated/, /chance|the last grade/],
  ["Nia", /year 1.*Starting point.*Level 1\.5.*Listening\s+3\.0/s, /chance/],
  ["Kai", /Kindergarten.*No overall level.*Speaking\s+1\.0.*Reading\s+No score/s, /chance|past results/],
  ["Ali", /year 7.*Alternate ACCESS, 2025.*Level 3.*A2/s, /chance|No test|past results/],
  ["Tam", /None yet.*Type their past results/s, /chance|year \d/],
];

test("every child on a roster opens to a page that is true of them, and a transfer's results can be typed", async () => {
  const page = await open();
  await chooseFiles(page, [...DISTRICT, ROSTER].map(upload));
  await page.getByText("Yes, everyone").click();
  await shows(page, /It decides who is current/);
  await openFiles(page);
  await page.getByLabel("Which state?").selectOption("Illinois");
  await shows(page, /as in Illinois/);
  await seeResults(page);
  expect(await studentRows(page).getByRole("button").count()).toBe(37 + 4);
  await page.getByLabel("More lists").selectOption("all");

  for (const [name, says, never] of PAGES) {
    await page.getByRole("searchbox").fill(name);
    await button(page, name).click();
    await page.locator(".student-facts").waitFor();
    await expect.poll(() => mainText(page)).toMatch(says);
    expect(await mainText(page)).not.toMatch(never);
    if (name === "Ali") {
      await button(page, "Print this student").click();
      expect(await page.locator(".sheet").innerText()).toMatch(says);
      await page.goBack();
    }
    if (name !== "Tam") await page.getByRole("button", { name: "Back to students" }).click();
  }

  await button(page, "Type their past results").click();
  await page
    .getByLabel(/Overall.*2025/)
    .first()
    .fill("330 3.3");
  await page.locator("button.primary").click();
  await seeResults(page);
  await page.getByRole("searchbox").fill("Tam");
  await expect.poll(() => studentRows(page).first().innerText()).toMatch(/Tam.*3\.3.*%/s);
});

test("a date that could be the school's is asked about, and the answer goes into the settings", async () => {
  const page = await open();
  const roster = rosterOf(
    "SSID,Teacher,Exit Date",
    ({ id, at }) => `${id},Oak,${at < 3 ? "10/03/2025" : ""}`,
  );
  await chooseFiles(page, [upload(TESTS), csv("roster.csv", roster.join("\n"))]);
  await shows(page, "Is this the day");
  await button(page, '"Exit Date" is the day of leaving the school').click();
  await shows(page, '"Exit Date" as the date of leaving the school');
  await openFiles(page);
  expect(await download(page, "Save the settings")).toContain("Exit Date:school");
});
