// Remakes the pictures in docs/images from the built page and its simulated ELPA21 example.
import { fileURLToPath, pathToFileURL } from "node:url";
import { BUILT_PAGE, launchChromium } from "../tests/browser/support/chromium.js";

const WIDTH = 1100;
const MARGIN = 16;

const pathOf = (name) => fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 } });
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();

  /** From the top of the page down to the end of `last`. */
  const save = async (name, last, margin = MARGIN) => {
    await last.waitFor();
    await page.mouse.move(0, 0);
    const bottom = await last.evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
    await page.screenshot({
      path: pathOf(name),
      fullPage: true,
      clip: { x: 0, y: 0, width: WIDTH, height: bottom + margin },
    });
  };
  const card = (title) => page.locator(".card", { has: page.getByRole("heading", { name: title }) });

  await page.goto(pathToFileURL(BUILT_PAGE).href);
  await press("Try the WIDA example");
  await press("See the results");
  const rows = page.locator(".roster tbody tr");
  await page.getByLabel("Teacher", { exact: true }).selectOption("Teacher B");
  await press("Grade");
  await save("students", rows.nth(9), 0);

  await page.reload();
  await press("Try the ELPA21 example");
  await press("See the results");

  // A student with both a history and some years ahead, and whose forecast is not one-sided.
  await page.getByLabel("Grade at latest test").selectOption("Grade 2");
  await rows
    .filter({ hasText: /[3-5][05]%/ })
    .first()
    .getByRole("button")
    .click();
  await card("Scores so far").screenshot({ path: pathOf("scores") });
  await save("student", card("What stands in the way"));

  await press("Print this student");
  await page.getByLabel("Version").selectOption("en");
  await page.locator(".sheet.family").screenshot({ path: pathOf("family") });

  await press("Planning");
  await save("planning", card("The next three springs"));

  await press("More");
  await press("Evidence");
  await save("evidence", card("How often the forecasts were right"));
} finally {
  await browser.close();
}
