import { expect, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import { chooseFiles, csv, openFiles } from "./support/steps.ts";

const open = browserForTests();

test("a cuts file withdraws the chosen rule, and the card shows each spring's cuts", async () => {
  const page = await open(FROM_DISK);
  const tests = "student,year,grade,score,level\na,2024,3,340,3.5\na,2025,4,390,4.9\nb,2025,3,350,3.9\n";
  await chooseFiles(page, [csv("tests.csv", tests)]);
  await page.getByLabel("Exit rule", { exact: true }).selectOption("4.5");
  await page.getByText("is overall level 4.5").waitFor();

  const cuts = csv("cuts.csv", "grade,cut,from\n3,375,\n4,385,\n3,360,2027\n");
  await chooseFiles(page, [cuts], "Add a cut score file");
  await page.getByText("The cut scores change in spring 2027.").waitFor();
  await openFiles(page);

  await page.getByText("See or edit the cut scores by grade").click();
  expect(await page.getByLabel("Grade 3, lowest score that exits").inputValue()).toBe("360");
  await page.getByText("Up to spring 2026").click();
  expect(await page.getByRole("table", { name: "Cut scores by grade" }).innerText()).toMatch(
    /3\s+375\s+4\s+385/,
  );
});
