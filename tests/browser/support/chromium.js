// Plain JavaScript, because the screenshot script runs it without a compiler.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BUILT_PAGE = fileURLToPath(new URL("../../../dist/index.html", import.meta.url));

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser's own traffic is no business of the tests. */
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

/** @param {string} variable that may name the executable @param {string[]} names */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const found = process.env[variable] || onPath;
  if (!found)
    throw new Error(`${names[0]} was not found. Put it on PATH, or set ${variable} to its executable.`);
  return found;
}

/** @param {string[]} flags @returns {Promise<import("playwright-core").Browser>} */
export function launchChromium(flags = []) {
  if (!existsSync(BUILT_PAGE)) throw new Error("The page has not been built. Run `npm run build:page`.");
  return chromium.launch({ executablePath: findProgram("CHROMIUM", NAMES), args: [...QUIET, ...flags] });
}
