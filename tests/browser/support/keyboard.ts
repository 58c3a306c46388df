// Someone with a keyboard, no pointer and a screen 320 px wide.
// WebKit's window stays wide, since a frame there may not move the focus.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";
import { launchFirefox } from "./firefox.ts";
import type { DrivenBrowser } from "./webdriver.ts";
import { launchWebKit } from "./webkit.ts";

export const NARROW = 320;

const WEBDRIVER_KEYS: Record<string, string> = { Tab: "\uE004", Enter: "\uE007", Shift: "\uE008" };

export interface KeyboardUser {
  open(path: string): Promise<void>;
  press(key: "Tab" | "Shift+Tab" | "Enter"): Promise<void>;
  type(text: string): Promise<void>;
  evaluate<Value>(expression: string): Promise<Value>;
  /** With the focus on a button that opens the file dialog. */
  chooseFile(path: string): Promise<void>;
  /** Where downloads do not reach the folder by themselves. */
  finishSaving?(): Promise<void>;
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
    type: (text) => page.keyboard.type(text),
    evaluate: (expression) => page.evaluate(expression),
    async chooseFile(path) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Enter")]);
      await chooser.setFiles(path);
    },
    close: () => browser.close(),
  };
}

function driven({ send, close }: DrivenBrowser): KeyboardUser {
  const evaluate = <Value>(expression: string) =>
    send("/execute/sync", { script: `return (${expression})`, args: [] }) as Promise<Value>;
  const strike = async (together: string[]): Promise<void> => {
    const actions = ["keyDown", "keyUp"].flatMap((type) => together.map((value) => ({ type, value })));
    await send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  };
  return {
    open: async (path) => void (await send("/url", { url: pathToFileURL(path).href })),
    press: (key) => strike(key.split("+").map((name) => WEBDRIVER_KEYS[name])),
    async type(text) {
      for (const letter of text) await strike([letter]);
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

/** These browsers' windows cannot be made this narrow, and a frame can. */
function framed(browser: DrivenBrowser, folder: string): KeyboardUser {
  const user = driven(browser);
  return {
    ...user,
    async open(path) {
      const frame = join(folder, "frame.html");
      writeFileSync(
        frame,
        `<!doctype html><iframe width="${NARROW}" height="640" src="${pathToFileURL(path)}"></iframe>`,
      );
      await user.open(frame);
      await browser.send("/frame", { id: 0 });
      await user.evaluate("window.focus()");
    },
  };
}

const inFirefox = async (folder: string): Promise<KeyboardUser> =>
  framed(await launchFirefox(folder), folder);

/** For its layout alone. */
export const inNarrowWebKit = async (folder: string): Promise<KeyboardUser> =>
  framed(await launchWebKit(folder), folder);

/** Its driver cannot work the dialog that saves a file, so the bytes are taken from the link that would open it. */
async function inWebKit(folder: string): Promise<KeyboardUser> {
  const user = driven(await launchWebKit(folder));
  return {
    ...user,
    async open(path) {
      await user.open(path);
      await user.evaluate(`(() => {
        const blobs = new Map(), urlOf = URL.createObjectURL;
        URL.createObjectURL = (blob) => { const url = urlOf(blob); blobs.set(url, blob); return url; };
        window.saved = [];
        HTMLAnchorElement.prototype.click = async function () {
          const text = await blobs.get(this.href).text();
          saved.push([this.download, text]);
        };
      })()`);
    },
    async finishSaving() {
      for (const [name, text] of await user.evaluate<string[][]>("saved.splice(0)"))
        writeFileSync(join(folder, name), text);
    },
  };
}

export const BROWSERS = { Chromium: inChromium, Firefox: inFirefox, WebKit: inWebKit };
