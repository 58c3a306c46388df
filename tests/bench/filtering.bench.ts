// How long the Students view's filters take in the page, from the event to the next frame, with 100,000 students.
import assert from "node:assert";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

// Playwright cannot be bundled.
const { BUILT_PAGE, launchChromium } = await import(
  /* @vite-ignore */ pathToFileURL(resolve("tests/browser/support/chromium.js")).href
);

const STUDENTS = 100_000;

const fileOf = (name, header, rowOf) => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from([header, ...Array.from({ length: STUDENTS }, (_, at) => rowOf(at))].join("\n")),
});
// One spring, since filtering does not depend on a fit.
const files = [
  fileOf(
    "scores.csv",
    "student,name,grade,year,test,score",
    (at) => `S${at},Name ${(at * 7919) % 100_003},${at % 12},2026,WIDA ACCESS,${250 + (at % 151)}`,
  ),
  fileOf(
    "roster.csv",
    "student,school,grade,teacher,language",
    (at) => `S${at},School ${at % 200},${(at % 12) + 1},Teacher ${at % 2000},L${at % 31}`,
  ),
];

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(pathToFileURL(BUILT_PAGE).href);
  await page.locator("input[type=file]").first().setInputFiles(files);
  await page.getByLabel("Yes, everyone").check();
  await page.getByText("It decides who is current").waitFor();
  await page.getByLabel("Which state?").selectOption("Illinois");
  await page.getByRole("button", { name: "See the results" }).first().click();
  await page.getByText("of 100,000 students").waitFor();
  await page.getByRole("button", { name: "Filter" }).click();

  /** With a value, it is typed or chosen. Without one, the control is pressed. */
  const time = (control, value) =>
    control.evaluate(async (element, text) => {
      const start = performance.now();
      if (text === undefined) element.click();
      else {
        element.value = element.options
          ? [...element.options].find(({ label }) => label === text).value
          : text;
        for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
      }
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return Math.round(performance.now() - start);
    }, value);
  // Unlike the clock, this leaves out the time that other programs take.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const worked = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const field = (label) => page.getByLabel(label, { exact: true });
  const steps = [
    ["search", field("Find a name or ID"), "name 12"],
    ["clear the search", field("Find a name or ID"), ""],
    ["list", page.getByRole("button", { name: /^Near exit/ })],
    ["sort", page.getByRole("button", { name: /^Target/ })],
    ["school", field("School"), "School 7"],
    ["teacher", field("Teacher"), "Teacher 207"],
    ["grade", field("Grade"), "Grade 4"],
  ];
  const rows = [];
  for (const [step, locator, value] of steps) {
    const control = await locator.elementHandle();
    const before = await worked();
    const milliseconds = await time(control, value);
    const ofWork = Math.round(1000 * ((await worked()) - before));
    rows.push({
      step,
      milliseconds,
      "of work": ofWork,
      shows: await page.getByRole("status").last().innerText(),
    });
  }
  console.table(rows);
  assert.match(rows[1].shows, /of 100,000 students/);
} finally {
  await browser.close();
}
