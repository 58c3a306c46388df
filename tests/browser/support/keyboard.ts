// Someone with a keyboard, no pointer and a screen 320 px wide, in either browser.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";
import { launchFirefox } from "./firefox.ts";

export const NARROW = 320;

const WEBDRIVER_KEYS: Record<string, string> = { Tab: "\uE004", Enter: "\uE007", Shift: "\uE008" };

export interface KeyboardUser {
  open(path: string): Promise<void>;
  press(key: "Tab" | "Shift+Tab" | "Enter"): Promise<void>;
  evaluate<Value>(expression: string): Promise<Value>;
  /** With the focus on a button that opens the file dialog. */
  chooseFile(path: string): Promise<void>;
  close(): Promise<void>;
}

/** Downloads go into `folder`. */
async function inChromium(folder: string): Promise<KeyboardUser> {
  const browser = await launchChromium();
  const context = await browser.newContext({ viewport: { width: NARROW, height: 640 }, offline: true });
  const page = await context.newPage();
  // The first listener turns interception on, and a key press can outrun that.
  page.on("filechooser", () => {});
  page.on("download", (download) => download.saveAs(join(folder, download.suggestedFilename())));
  return {
    open: async (path) => void (await page.goto(pathToFileURL(path).href)),
    press: (key) => page.keyboard.press(key),
    evaluate: (expression) => page.evaluate(expression),
    async chooseFile(path) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Enter")]);
      await chooser.setFiles(path);
    },
    close: () => browser.close(),
  };
}

async function inFirefox(folder: string): Promise<KeyboardUser> {
  const { send, close } = await launchFirefox(folder);
  const evaluate = <Value>(expression: string) =>
    send("/execute/sync", { script: `return (${expression})`, args: [] }) as Promise<Value>;
  return {
    // Firefox's window cannot be made this narrow, and a frame can.
    async open(path) {
      const frame = join(folder, "frame.html");
      writeFileSync(
        frame,
        `<!doctype html><iframe width="${NARROW}" height="640" src="${pathToFileURL(path)}"></iframe>`,
      );
      await send("/url", { url: pathToFileURL(frame).href });
      await send("/frame", { id: 0 });
      await evaluate("window.focus()");
    },
    async press(key) {
      const values = key.split("+").map((name) => WEBDRIVER_KEYS[name]);
      const actions = ["keyDown", "keyUp"].flatMap((type) => values.map((value) => ({ type, value })));
      await send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    evaluate,
    // WebDriver cannot work the dialog, so the path goes to the input behind the button.
    async chooseFile(path) {
      const [input] = Object.values(await evaluate<object>("document.activeElement.nextElementSibling"));
      await send(`/element/${input}/value`, { text: path });
    },
    close,
  };
}

export const BROWSERS = { Chromium: inChromium, Firefox: inFirefox };
