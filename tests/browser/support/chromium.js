// Plain JavaScript, because the screenshot script runs it without a compiler.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { findProgram } from "../../../scripts/programs.js";

export const BUILT_PAGE = fileURLToPath(new URL("../../../dist/index.html", import.meta.url));

/** The browser's own traffic is no business of the tests. */
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

/** @param {string[]} flags @returns {Promise<import("playwright-core").Browser>} */
export function launchChromium(flags = []) {
  if (!existsSync(BUILT_PAGE)) throw new Error("The page has not been built. Run `npm run build:page`.");
  return chromium.launch({ executablePath: findProgram("CHROMIUM"), args: [...QUIET, ...flags] });
}
