// Remakes the pictures in docs/images from the built page and its simulated examples.
import { fileURLToPath, pathToFileURL } from "node:url";
import { BUILT_PAGE, launchChromium } from "../tests/browser/support/chromium.js";

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const card = (text) => page.locator(".card", { hasText: text }).first();
  const boxOf = (part) =>
    part.evaluate((element) => {
      const { x, width, top, bottom } = element.getBoundingClientRect();
      return { x, width, top: top + scrollY, bottom: bottom + scrollY };
    });

  /** From the top of `first` to the bottom of `last`. */
  const save = async (name, first, last = first) => {
    await last.waitFor();
    await page.mouse.move(0, 0);
    const [{ x, width, top }, { bottom }] = [await boxOf(first), await boxOf(last)];
    await page.screenshot({
      path: fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url)),
      fullPage: true,
      clip: { x, y: top, width, height: bottom - top },
    });
  };

  await page.goto(pathToFileURL(BUILT_PAGE).href);
  await press("Try the WIDA example");
  await press("See the results");
  const rows = page.locator(".roster tbody tr");
  await page.getByLabel("Teacher", { exact: true }).selectOption("Teacher B");
  await page.getByLabel("Grade", { exact: true }).selectOption("Grade 3");
  await save("students", card("Find a name or ID"), rows.nth(4));

  // A student with both a history and some years ahead, whose forecast is not one-sided.
  await rows
    .filter({ hasText: /[2-5][05]%\s*Grade/ })
    .first()
    .getByRole("button")
    .click();
  await save("student", card("This year's target"), card("exit by the end of"));
  await save("scores", card("Scores so far"));

  await press("Print this student");
  await page.getByLabel("Version").selectOption("en");
  await save("family", page.locator(".sheet.family"));

  await press("Planning");
  await page.getByLabel("Students per teacher").fill("40");
  await page.getByLabel("Students per teacher").blur();
  const caseload = card("Coming years' caseload");
  await save("planning", caseload, caseload.getByRole("row", { name: /^Grade 3/ }));

  // This example has more past years to test.
  await page.reload();
  await press("Try the ELPA21 example");
  await press("See the results");
  await rows.first().waitFor();
  await press("More");
  await press("Evidence");
  await save("evidence", card("How often the forecasts were right"));
} finally {
  await browser.close();
}
