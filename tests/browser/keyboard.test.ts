import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { AXE_SOURCE, AXE_VIOLATIONS } from "./support/axe.ts";
import { BUILT_PAGE } from "./support/chromium.js";
import { chancesOfClass, DISTRICT, HISTORIES, textOf } from "./support/district.ts";
import { BROWSERS, inNarrowWebKit, NARROW } from "./support/keyboard.ts";

const PATIENCE = { timeout: 90_000, interval: 200 };
const MOST_TABS = 120;
const FOCUSED_CONTROL = `((control) => control.matches("button") ? control.textContent
  : (control.getAttribute("aria-label") ?? control.labels?.[0]?.textContent ?? ""))(document.activeElement)`;

async function goByKeyboard(name: string, isWhole: boolean) {
  const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
  const user = await BROWSERS[name](folder);
  onTestFinished(() => user.close().finally(() => rmSync(folder, { recursive: true })));

  const tabTo = async (words: string, key = "Tab") => {
    for (let tabs = 0; tabs < MOST_TABS; tabs++) {
      await user.press(key);
      const label = await user.evaluate<string>(FOCUSED_CONTROL);
      if (label.startsWith(words)) return;
    }
    throw new Error(`The Tab key never reached "${words}".`);
  };
  const activate = (words: string, key?: string) => tabTo(words, key).then(() => user.press("Enter"));
  const addFile = async (rows) => {
    writeFileSync(join(folder, "scores.csv"), textOf(rows));
    await tabTo("Choose files");
    await user.chooseFile(join(folder, "scores.csv"));
  };
  const save = async (words: string, file: string) => {
    const path = join(folder, file);
    rmSync(path, { force: true });
    await activate(words);
    const isSaved = async () => {
      await user.finishSaving?.();
      return existsSync(path) && statSync(path).size > 0;
    };
    await expect.poll(isSaved, PATIENCE).toBe(true);
    return path;
  };
  const passesChecks = async (words: string) => {
    expect(
      await user.evaluate("[innerWidth, document.documentElement.scrollWidth <= innerWidth]"),
      words,
    ).toEqual([name === "WebKit" ? expect.any(Number) : NARROW, true]);
    // Chromium's views are checked by every-view.test.ts.
    if (name === "Chromium") return;
    if (await user.evaluate("!window.axe")) await user.evaluate(`(() => { ${AXE_SOURCE}\n })()`);
    expect(await user.evaluate(`window.${AXE_VIOLATIONS}`), words).toEqual([]);
  };
  const arriveAt = async (words: string) => {
    await expect
      .poll(() => user.evaluate('document.querySelector("main")?.innerText'), PATIENCE)
      .toContain(words);
    await expect.poll(() => user.evaluate('document.activeElement.matches("h1")'), PATIENCE).toBe(true);
    await passesChecks(words);
  };
  const loadAndList = async (rows) => {
    await addFile(rows);
    await arriveAt("How to read this list");
    return chancesOfClass(readFileSync(await save("This list as CSV", "exitcast-students.csv"), "utf8"));
  };

  const openUnder = async (section: string, arrival: string, view: string): Promise<void> => {
    await activate(section, "Shift+Tab");
    await arriveAt(arrival);
    await activate(view, "Shift+Tab");
  };

  await user.open(BUILT_PAGE);
  await arriveAt("Drop your score files");
  await activate("Add your class");
  await arriveAt("Choose your state");
  await tabTo("Which state?");
  await user.type("Ill");
  await tabTo("Name, student 1");
  for (const cell of ["Amina", "3", "4.4"]) await user.type(cell).then(() => user.press("Tab"));
  await passesChecks("The grid");
  await activate("See my class");
  await arriveAt("How to read this list");
  expect(await user.evaluate('document.querySelector(".roster tbody").innerText')).toMatch(/Amina.*%/s);
  if (!isWhole) return;
  await activate("Exitcast", "Shift+Tab");
  await arriveAt("Drop your score files");
  await user.evaluate("void (window.confirm = () => true)");
  await activate("Start over");
  const coordinators = await loadAndList(DISTRICT);
  if (name === "Firefox") {
    await openUnder("For researchers", "How the forecasts are made", "Evidence");
    await arriveAt("In-sample fit");
    await activate("Files", "Shift+Tab");
    await arriveAt("Your files");
  }
  await openUnder("District", "For teachers", "For teachers");
  await arriveAt("One file for teachers");
  await user.open(await save("Save the page for teachers", "exitcast-for-teachers.html"));

  await arriveAt("A saved model is loaded");
  expect(coordinators.length).toBeGreaterThan(100);
  expect(await loadAndList(HISTORIES)).toEqual(coordinators.map((chance) => expect.closeTo(chance, 9)));
  // Backwards, since the list is above the download, and Tab would leave the page for the browser's own controls.
  await activate("Pupil ", "Shift+Tab");
  await arriveAt("All the numbers");
  await activate("Print this student", "Shift+Tab");
  await arriveAt("The pages are ready");
  expect(await user.evaluate("[localStorage.length, sessionStorage.length, document.cookie]")).toEqual([
    0,
    0,
    "",
  ]);
}

for (const name of Object.keys(BROWSERS)) {
  const isSlow = name !== "Chromium";
  test(
    `in ${name}, from disk and by keyboard: a class is typed, a coordinator saves the page, and a teacher gets the same forecasts and prints`,
    { timeout: 400_000, tags: isSlow ? ["long"] : [] },
    () => goByKeyboard(name, true),
  );
  if (isSlow) test(`in ${name}, a class is typed by keyboard`, () => goByKeyboard(name, false));
}

test("in WebKit too, the main views fit 320 px", { timeout: 200_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
  const user = await inNarrowWebKit(folder);
  onTestFinished(() => user.close().finally(() => rmSync(folder, { recursive: true })));
  const press = (words) =>
    `[...document.querySelectorAll("button")].find((one) => one.textContent.startsWith("${words}")).click()`;
  const chooseState = `((select) => { select.value = "IL"; select.dispatchEvent(new Event("change")); })(document.querySelector("select"))`;
  await user.open(BUILT_PAGE);
  for (const [step, arrival] of [
    ["null", "Drop your score files"],
    [press("Add your class"), "Choose your state"],
    [chooseState, "See my class"],
    [press("Start"), "Drop your score files"],
    [press("Try the WIDA"), "Of these 12 students"],
    [press("Amina"), "All the numbers"],
    [press("District"), "Expect to test"],
    [press("Files"), "What was found"],
    [press("For researchers"), "How the forecasts are made"],
  ]) {
    await user.evaluate(step);
    await expect
      .poll(() => user.evaluate('document.querySelector("main")?.innerText'), PATIENCE)
      .toContain(arrival);
    expect(
      await user.evaluate("[innerWidth, document.documentElement.scrollWidth <= innerWidth]"),
      arrival,
    ).toEqual([NARROW, true]);
  }
});
