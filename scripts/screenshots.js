// Remakes the pictures in docs/images from the built page and its simulated examples.
import { fileURLToPath, pathToFileURL } from "node:url";
import { BUILT_PAGE, launchChromium } from "../tests/browser/support/chromium.js";

const MARGIN = 7;

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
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
      clip: { x: x - MARGIN, y: top - MARGIN, width: width + 2 * MARGIN, height: bottom - top + 2 * MARGIN },
    });
  };

  await page.goto(pathToFileURL(BUILT_PAGE).href);
  await press("Add your class");
  await page.getByLabel("Which state?").selectOption("Illinois");
  await page.getByLabel("Name, student 1").click();
  for (const line of ["Amina 3 4.4 5.2 4.1 4.6 4.2 3.2 K", "Bao 4 2.9", "Jun 2"]) {
    for (const cell of line.split(" ")) {
      await page.keyboard.type(cell);
      if (!line.endsWith(` ${cell}`)) await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await save("class", page.locator(".view-heading"), page.locator("main > .actions"));

  await press("Start");
  await press("Try the WIDA example");
  const rows = page.locator(".roster:not([aria-busy]) tbody tr");
  await save("students", page.locator(".class-heading"), page.locator(".legend"));

  // A student with both a history and some years ahead, whose forecast is not one-sided.
  await rows
    .filter({ hasText: /year [3-9].*[2-5][05]%\s*Grade/s })
    .first()
    .getByRole("button")
    .click();
  await page.locator(".plot svg").first().waitFor();
  await save("student", page.locator(".view-heading"), page.locator(".student-charts"));

  await press("Print this student");
  await page.getByLabel("Version").selectOption("en");
  await save("family", page.locator(".sheet.family"));

  await press("District");
  await page.locator(".questions:not(:has(.working))").waitFor();
  await save("district", page.locator(".questions"));

  // This example has more past years to test.
  await press("Exitcast: back to the start");
  await press("Try the ELPA21 example");
  await page.getByRole("columnheader", { name: "Status" }).waitFor();
  await press("For researchers");
  await press("Evidence");
  await save("evidence", card("How often the forecasts were right"));
} finally {
  await browser.close();
}
