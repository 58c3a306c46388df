import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program in the project's folder, and ends this one if it fails.
 * @param {string} command @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { cwd: root, stdio: "inherit", ...options });
  if (result.status !== 0) fail(`Failed: ${command} ${args.join(" ")} ${result.error?.message ?? ""}`);
}

/** On Windows npm is a batch file, which needs a shell. @param {string[]} args */
export function npm(...args) {
  run("npm", args, { shell: process.platform === "win32" });
}

/** Sorted, and relative to the project. @param {string[]} folders @param {RegExp} pattern */
export function filesIn(folders, pattern) {
  return folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => pattern.test(name))
    .sort();
}

/** All but the model for TMB, which needs R's headers. @param {RegExp} pattern */
export function cppFiles(pattern) {
  return filesIn(["cpp", "tests"], pattern).filter((name) => !name.endsWith("_tmb.cpp"));
}

/** Installs the npm packages, unless they were installed since the lock file last changed. */
export function installPackages() {
  const changed = (/** @type {string} */ name) =>
    statSync(join(root, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
