import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { AXE_SOURCE, AXE_VIOLATIONS } from "./support/axe.ts";
import { BUILT_PAGE } from "./support/chromium.js";
import { chancesOfClass, DISTRICT, HISTORIES, textOf } from "./support/district.ts";
import { BROWSERS, NARROW } from "./support/keyboard.ts";

const PATIENCE = { timeout: 90_000, interval: 200 };
const MOST_TABS = 120;

test.for(Object.keys(BROWSERS))(
  "in %s, from disk and by keyboard: a coordinator saves the page, and a teacher gets the same forecasts and prints",
  { timeout: 400_000 },
  async (name) => {
    const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
    const user = await BROWSERS[name](folder);
    onTestFinished(() => user.close().finally(() => rmSync(folder, { recursive: true })));

    const tabTo = async (words: string, key = "Tab") => {
      for (let tabs = 0; tabs < MOST_TABS; tabs++) {
        await user.press(key);
        if (
          await user.evaluate(
            `document.activeElement.matches("button") && document.activeElement.textContent.startsWith("${words}")`,
          )
        )
          return;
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
    const arriveAt = async (words: string) => {
      await expect
        .poll(() => user.evaluate('document.querySelector("main")?.innerText'), PATIENCE)
        .toContain(words);
      await expect.poll(() => user.evaluate('document.activeElement.matches("h1")'), PATIENCE).toBe(true);
      expect(
        await user.evaluate("[innerWidth, document.documentElement.scrollWidth <= innerWidth]"),
        words,
      ).toEqual([name === "WebKit" ? expect.any(Number) : NARROW, true]);
      // Chromium's views are checked by every-view.test.ts, and a third engine would add little.
      if (name !== "Firefox") return;
      const violations = `(() => { if (!window.axe) { ${AXE_SOURCE}\n} return window.${AXE_VIOLATIONS} })()`;
      expect(await user.evaluate(violations), words).toEqual([]);
    };
    const loadAndList = async (rows) => {
      await addFile(rows);
      await arriveAt("Check what was read");
      await activate("See the results");
      await arriveAt("How to read this list");
      return chancesOfClass(readFileSync(await save("This list as CSV", "exitcast-students.csv"), "utf8"));
    };

    const openUnderMore = async (view: string): Promise<void> => {
      await activate("More", "Shift+Tab");
      await arriveAt("For coordinators and researchers");
      await activate(view);
    };

    await user.open(BUILT_PAGE);
    await arriveAt("Drop your score files");
    const coordinators = await loadAndList(DISTRICT);
    await activate("Planning", "Shift+Tab");
    await arriveAt("Exits in the next three springs");
    if (name === "Firefox") {
      await openUnderMore("Cohort");
      await arriveAt("Exit under both");
      await openUnderMore("Evidence");
      await arriveAt("In-sample fit");
    }
    await openUnderMore("Share");
    await arriveAt("One file for teachers");
    await user.open(await save("Save the page for teachers", "exitcast-for-teachers.html"));

    await arriveAt("A saved model is loaded");
    expect(coordinators.length).toBeGreaterThan(100);
    expect(await loadAndList(HISTORIES)).toEqual(coordinators.map((chance) => expect.closeTo(chance, 9)));
    // Backwards, since the list is above the download, and Tab would leave the page for the browser's own controls.
    await activate("Pupil ", "Shift+Tab");
    await arriveAt("The numbers");
    await activate("Print this student");
    await arriveAt("The pages are ready");
    expect(await user.evaluate("[localStorage.length, sessionStorage.length, document.cookie]")).toEqual([
      0,
      0,
      "",
    ]);
  },
);
