import { expect, test } from "vitest";
import { workbook, zip } from "../web/io/formats/workbook-file.ts";
import { file } from "../web/io/helpers.ts";
import { csvFile, districtRows } from "../worlds/rows.ts";
import { browserForTests } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  heading,
  mainText,
  openFiles,
  openStudent,
  openView,
  STUDY,
  seeResults,
  shows,
  studentRows,
  upload,
} from "./support/steps.ts";

const open = browserForTests();

test("a bad file is explained by file, row and column, and what was loaded stays", async () => {
  const page = await open();
  await chooseFiles(page, STUDY);
  await seeResults(page);

  await openView(page, "Start");
  await chooseFiles(page, [csv("class.csv", "student,grade,score\nA1,3,510\nA2,3,five hundred\n")]);
  await heading(page, "Something needs fixing");
  expect(await page.getByRole("alert").innerText()).toMatch(
    /class\.csv, row 3, column “score”\s+.*five hundred.*\s+\w+/,
  );
  expect(await button(page, "See the results").count()).toBe(0);

  await button(page, "Go back to what worked").click();
  await openFiles(page);
  await openView(page, "Students");
  await openStudent(page);
});

test("an unknown header can be chosen, left-out rows are listed, and too little data gives a reason", async () => {
  const page = await open();
  await chooseFiles(page, [csv("class.csv", "student,grade,points\nA1,3,510\nA1,3,510\nA2,3,520\n")]);
  await heading(page, "Something needs fixing");
  await page.getByLabel("Score", { exact: true }).selectOption("points");
  await openFiles(page);
  expect(await download(page, "Download the list of these rows")).toMatch(/class\.csv,\d,A1,left out/);

  await seeResults(page);
  expect(await mainText(page)).toMatch(/There are no forecasts for this file\. \w+/);
  await openStudent(page, studentRows(page));
  await shows(page, "No forecast");
  await openView(page, "District");
  await heading(page, "Who will exit?");
  await openView(page, "Evidence");
  await heading(page, "There are no forecasts to test");
});

test("every bad cell can be seen, a mended workbook replaces its CSV file, and settings come in a zip file", async () => {
  const page = await open();
  const ids = Array.from({ length: 130 }, (_, at) => `A${at}`);
  await chooseFiles(page, [csv("class.csv", `student,grade,score\n${ids.join(",3,5OO\n")},3,5OO\n`)]);
  await page.getByText("Show them").click();
  await button(page, "Next").click();
  await shows(page, "class.csv, row 131");

  const mended = workbook(
    { One: [["student", "grade", "score"], ...ids.map((id) => [id, 3, 500])] },
    "class.xlsx",
  );
  await chooseFiles(page, [upload(mended)], "Add a corrected file");
  await button(page, "Replace class.csv").click();
  await openFiles(page);

  const settings = file(await download(page, "Save the settings"), "saved/settings.json");
  const next = await open();
  await chooseFiles(next, [upload(zip([mended, settings]))]);
  await studentRows(next).first().waitFor();
});

test("a file that is dropped anywhere is read, and markup in it stays text", async () => {
  const page = await open();
  const name = "<img src=x onerror=alert(1)>";
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "<i>class.csv"));
    return transfer;
  }, `student,name,school,grade,score\nA1,${name},<b>North</b>,3,510\n`);
  await page.locator("footer").dispatchEvent("dragenter", { dataTransfer });
  await shows(page, "Drop anywhere");
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });

  const staysText = async () => {
    expect(await mainText(page)).toContain(name);
    expect(await page.locator("main :is(img, b, i)").count()).toBe(0);
  };
  await openFiles(page);
  await staysText();
  await seeResults(page);
  await staysText();
  await openStudent(page, studentRows(page));
  await staysText();
});

test("a researcher's options reach the model, and a term with no column is a problem", async () => {
  const page = await open();
  await chooseFiles(page, STUDY);
  await seeResults(page);
  await openView(page, "Models");
  await page.getByLabel("Growth terms").fill("time + height");
  await page.getByLabel("Growth terms").press("Enter");
  expect(await page.getByRole("alert").innerText()).toContain('no column "height"');

  await page.getByLabel("Growth terms").fill("time + swd");
  await page.getByLabel("Growth terms").press("Enter");
  await page.getByLabel("Model", { exact: true }).selectOption("m3");
  await button(page, "Fit this model").click();
  await seeResults(page);
  await openView(page, "Evidence");
  await page.getByText("Formulas and convergence").click();
  expect(await mainText(page)).toMatch(/m3: latent intercept\s+Growth terms\s+time \+ swd/);
});

test("the schools that await results are named, and can be corrected", async () => {
  const page = await open();
  const { bytes } = csvFile("tests.csv", districtRows(1, { n: 300, partial: 0.8 }).rows);
  await chooseFiles(page, [csv("tests.csv", new TextDecoder().decode(bytes))]);
  await openFiles(page);
  await page.getByText('not in yet for "School 9", "School 10".').waitFor();
  await page.getByText("Correct this").click();
  await page.getByLabel("School 9").click();
  await page.getByText('not in yet for "School 10".').waitFor();
  await page.getByLabel("First spring", { exact: true }).selectOption("2023");
  await shows(page, "The files cover springs 2023 to 2025");
  await button(page, "Undo my corrections").click();
  await shows(page, "The files cover springs 2021 to 2025");
  expect(await page.getByLabel("School 9").isChecked()).toBe(true);
});
