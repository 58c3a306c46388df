import { expect, test } from "vitest";
import { zip } from "../web/io/formats/workbook-file.ts";
import { browserForTests } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  heading,
  mainText,
  openFiles,
  openView,
  seeResults,
  shows,
  studentRows,
  upload,
} from "./support/steps.ts";

const open = browserForTests();

const HEADER = "student,grade,score\n";
const rows = (grade, scores) => scores.map((score, at) => `A${at},${grade},${score}\n`).join("");
const zipOf = (texts) =>
  upload(zip(Object.entries(texts).map(([name, text]) => ({ name, bytes: Buffer.from(text) }))));

test("bad rows come together, and can be left out, left out with their file, or corrected", async () => {
  const page = await open();
  const bad = `${HEADER}A0,4,520\nA1,4,high\nA2,fourth-ish,530\n,4,540\nA4,4,550,9\nA5,4,5 5x\n`;
  await chooseFiles(page, [zipOf({ "2023/last.csv": HEADER + rows(3, [500, 505]), "2024/this.csv": bad })]);
  await heading(page, "Something needs fixing");
  expect((await page.getByRole("alert").innerText()).match(/, row \d/g)).toHaveLength(5);

  await button(page, "Leave out the rows that cannot be read").click();
  await openFiles(page);
  expect(await mainText(page)).toMatch(/Left out\s+\d students?\s+5 rows/);
  await button(page, "Undo: Leave out the rows that cannot be read").click();
  await page.getByRole("button", { name: /^Leave out all of .*this\.csv/ }).click();
  await openFiles(page);
  expect(await mainText(page)).toMatch(/Left out\s+\d students?\s+6 rows/);
  expect((await download(page, "Download the list of these rows")).match(/this\.csv/g)).toHaveLength(6);

  await chooseFiles(page, [csv("this.csv", HEADER + rows(4, [511, 512]))], "Add files");
  await shows(page, /2024\/this\.csv was replaced/);
  expect(await mainText(page)).toMatch(/springs 2023 to 2024.*Used\s+2 students\s+4 rows/s);
  await seeResults(page);
  expect(await studentRows(page).first().innerText()).toContain("511");

  // Neither Start nor an example loses the files, and the results say that they are out of date.
  await openView(page, "Start");
  await button(page, "Try the one-score example").click();
  await seeResults(page);
  await openView(page, "Start");
  await chooseFiles(page, [csv("2025.csv", HEADER + rows(5, [533, 534]))]);
  await shows(page, /The files cover springs 2023 to 2025/);
  await openView(page, "Students");
  await shows(page, "These results are from before your latest changes");
  await button(page, "Update the results").click();
  await shows(page, "to spring 2025");
  expect(await mainText(page)).not.toContain("before your latest changes");

  await openView(page, "Start");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Start over").click();
  await chooseFiles(page, [csv("other.csv", HEADER + rows(1, [400]))]);
  await openFiles(page);
  expect(await mainText(page)).toMatch(/Read\s+1 student\s+1 row/);
});

test("a mapping may come first, two quick drops both count, a question is answered, and columns go by layout", async () => {
  const page = await open();
  await chooseFiles(page, [csv("columns.csv", "role,header\nscore,points\n")]);
  await heading(page, "Now add your score files");

  const subjects = ["Reading", "Math"].flatMap((subject, at) =>
    [0, 1, 2].map((id) => `A${id},3,${subject},${500 + 50 * at + id}\n`),
  );
  const drops = [
    zipOf({ "2023.csv": `student,grade,subject,points\n${subjects.join("")}` }),
    csv("2024.csv", "student,grade,score,scaled\nA0,4,31,520\n"),
  ];
  await page.evaluate(
    (files) => {
      for (const { name, bytes } of files) {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document
          .querySelector("main .card")
          .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }
    },
    drops.map(({ name, buffer }) => ({ name, bytes: [...buffer] })),
  );
  await shows(page, "2023.csv and 2024.csv");
  await openFiles(page);
  const second = page.locator(".folded details", { hasText: "The columns of 2024.csv" });
  await second.getByLabel("Score", { exact: true }).selectOption("scaled");
  await second.getByText("520").waitFor();
  expect(await second.innerText()).not.toContain("A1");
  await heading(page, "A question about your files");
  await button(page, "Math").click();
  await openFiles(page);
  await button(page, "Undo: Use only rows whose subject is Math").click();
  await button(page, "Reading").click();
  await openFiles(page);
  await seeResults(page);
  await page.getByLabel("More lists").selectOption("all");
  await expect
    .poll(() => studentRows(page).allInnerTexts())
    .toEqual([520, 501, 502].map((score) => expect.stringContaining(String(score))));
});
