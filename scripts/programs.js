// The programs that the browser tests take from the system.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** By the environment variable that may name each one's executable. `debian` are the packages that bring it. */
export const PROGRAMS = {
  // The whole browser serves too, but spends as long on each test's window as on the page.
  CHROMIUM: {
    names: ["chromium-headless-shell", "chrome-headless-shell"],
    debian: ["chromium-headless-shell", "fonts-liberation"],
  },
  FIREFOX: { names: ["firefox-esr", "firefox"], debian: ["firefox-esr"] },
  WEBKIT_DRIVER: { names: ["WebKitWebDriver"], debian: ["webkit2gtk-driver"] },
  // WebKitGTK has no headless mode.
  XVFB: { names: ["Xvfb"], debian: ["xvfb", "xauth"] },
};

/** @param {string[]} names */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @param {keyof typeof PROGRAMS} variable */
export function locateProgram(variable) {
  return process.env[variable] || onPath(...PROGRAMS[variable].names);
}

/** @param {keyof typeof PROGRAMS} variable */
export function findProgram(variable) {
  const found = locateProgram(variable);
  if (found) return found;
  const [name] = PROGRAMS[variable].names;
  throw new Error(`${name} was not found. Put it on PATH, or set ${variable} to its executable.`);
}
