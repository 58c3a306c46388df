// A teacher with a score report, no file and no model.
import { expect, test } from "vitest";
import { latestSpring } from "../../web/io/class/typed-class.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { AXE_SOURCE } from "./support/axe.ts";
import { browserForTests } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  example,
  heading,
  mainText,
  openStudent,
  openView,
  seeResults,
  shows,
  storedInBrowser,
  studentRows,
  typeClass,
} from "./support/steps.ts";

const open = browserForTests();

const SPRING = latestSpring();
const CLASS = [
  ["Amina", "3", "4.4", "5.2", "4.1", "4.6", "4.2", "3.2", "K"],
  ["Bao", "4", "2.9"],
  ["=Zoë, Jr.", "5", "372", "", "", "", "", "330"],
  ["Jun", "2"],
];

async function startIn(state) {
  const page = await open();
  await button(page, "Add your class").click();
  await page.getByLabel("Which state?").selectOption(state);
  return page;
}

async function listed(page) {
  await studentRows(page).first().waitFor();
  return studentRows(page).allInnerTexts();
}

const paste = (cell, text) =>
  cell.evaluate((input, cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", cells);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

test("an empty page gives a typed class its chances in under ten actions, and its file gives them again", async () => {
  const page = await open();
  await page.evaluate(() => {
    window.actions = 0;
    addEventListener("click", () => window.actions++);
    // Choosing from a list takes one press to open it, and one to choose.
    addEventListener("change", ({ target }) => (window.actions += 2 * Number(target.matches("select"))));
  });
  await button(page, "Add your class").click();
  await page.getByLabel("Which state?").selectOption("Illinois");
  await typeClass(page, CLASS);
  await button(page, "See my class").click();
  const rows = await listed(page);
  expect(await page.evaluate("actions")).toBeLessThan(10);
  expect(rows).toEqual(
    [/=Zoë, Jr\..*%/s, /Amina.*4\.4.*%/s, /Bao.*2\.9.*%/s, /Jun[^%]*$/].map((row) =>
      expect.stringMatching(row),
    ),
  );
  await openStudent(page, studentRows(page).filter({ hasText: "Amina" }));
  expect(await mainText(page)).not.toMatch(/NaN|undefined/);

  await button(page, "Edit or save your class").click();
  const saved = await download(page, "Save this class as a file");
  expect(await storedInBrowser(page)).toEqual([]);
  const next = await open();
  await chooseFiles(next, [csv("exitcast-my-class.csv", saved)]);
  expect(await listed(next)).toEqual(rows);
});

test("a fault is shown at its cell, and the grid passes axe and fits 320 px", async () => {
  const page = await startIn("Massachusetts");
  await page.evaluate(AXE_SOURCE);
  await page.getByLabel(`Literacy ${SPRING}, student 1`).waitFor();
  await typeClass(page, [["Ivan", "5", "7.9"]]);
  await button(page, "See my class").click();
  await button(page, `Ivan, Overall ${SPRING}:`).click();
  expect(await page.locator(":focus[aria-invalid=true]").inputValue()).toBe("7.9");
  await expectAccessible(page, "Add your class");
  await page.locator("[aria-invalid=true]").fill("3.9");
  await button(page, "See my class").click();
  expect(await listed(page)).toEqual([expect.stringMatching(/Ivan.*3\.9.*%/s)]);
});

test("pasted cells fill the grid from that cell on, or by their headers, in a state whose rule has to be given", async () => {
  const page = await startIn("Delaware");
  await page.getByLabel("Level that exits").selectOption("4.7");
  await paste(page.getByLabel("Name, student 1"), "Amina\t3\t4.4\r\nGone\t3\t1.9\r\nBao\t4\t2.9\r\n");
  await button(page, "Remove student 2").click();
  await paste(
    page.getByLabel("Name, student 3"),
    "Grade\tReading\tStudent Name\tOverall PL\tBus\n5\t2.8\tCamila\t3.4\t7\n",
  );
  await shows(page, 'These columns were not used: "Bus"');
  expect(await page.getByLabel(`Reading ${SPRING}, student 3`).inputValue()).toBe("2.8");
  await button(page, "See my class").click();
  expect(await listed(page)).toEqual(
    [/Amina.*4\.4.*%/s, /Bao.*2\.9/s, /Camila.*3\.4/s].map((row) => expect.stringMatching(row)),
  );
});

test("a file that names no test takes the state's, and goes straight to the list", async () => {
  const page = await startIn("Illinois");
  await chooseFiles(page, [
    csv("scores.csv", `student id,grade,year,score\n17,3,${SPRING},372\n17,3,${SPRING},372\n`),
  ]);
  expect(await listed(page)).toEqual([expect.stringContaining("%")]);
  await button(page, "2 rows read, 1 left out").click();
  await heading(page, "Your files");
  await shows(page, "The same as another row");
});

test("a typed transfer joins a district's files, and does not pass for everyone in them", async () => {
  const page = await open();
  const district = example("example-wida.csv")
    .buffer.toString()
    .replace(/,(simulated|1)$/gm, "");
  await chooseFiles(page, [csv("district.csv", district)]);
  await seeResults(page);
  await openView(page, "Start");
  await button(page, "Add your class").click();
  await page.getByLabel("Which state?").selectOption("Illinois");
  await page.getByLabel("Latest results").selectOption("2026");
  await typeClass(page, [["Amina", "3", "4.4"]]);
  await button(page, "See my class").click();
  await page.getByLabel("No, only some").check();
  await seeResults(page);
  await shows(page, /Of these \d{3} students/);
  await page.getByLabel("Find a name or ID").fill("Amina");
  await expect.poll(() => listed(page)).toEqual([expect.stringMatching(/Amina.*4\.4.*%/s)]);
});
