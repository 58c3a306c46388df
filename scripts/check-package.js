// Installs the package outside the checkout, from a tarball and from git, and uses it as a newcomer would.
// The tarball is of the last build. The git install is of the last commit, and builds itself.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { root } from "./run.js";

const USE_API = `import { readFileSync } from "node:fs";
import { fitModel, type StudentForecast } from "exitcast";
const fitted = await fitModel([{ name: "cohort.csv", bytes: readFileSync("cohort.csv") }]);
const students: StudentForecast[] = fitted.forecast().students;
// @ts-expect-error: the types are real, and not any
students[0].exitChance;
console.log(students.length);
`;

/** @param {string} folder @param {string} command @param {string[]} args */
function output(folder, command, ...args) {
  return execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** @param {string} folder @param {string} command */
async function checkOpen(folder, command) {
  const server = spawn(command, ["open", "--port", "0"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const [url] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60_000) });
    assert.match(await (await fetch(url)).text(), /<title>Exitcast<\/title>/);
  } finally {
    server.kill();
  }
}

/** @param {string} folder @param {string} source @param {string[]} options */
async function checkInstall(folder, source, ...options) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(join(folder, "use.ts"), USE_API);
  copyFileSync(join(root, "public/example-study.csv"), join(folder, "cohort.csv"));
  output(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...options, source);

  const command = join(folder, "node_modules/.bin/exitcast");
  const { students } = JSON.parse(output(folder, command, "forecast", "cohort.csv", "--format", "json"));
  assert(students.some(({ exitBy }) => exitBy[0] > 0 && exitBy[0] < 1));
  await checkOpen(folder, command);

  const types = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
  output(folder, join(root, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", ...types, "use.ts");
  assert.equal(Number(output(folder, process.execPath, "use.js")), students.length);
  console.log(`Installed from ${source}: forecast, open and the typed API work.`);
}

const sources = process.argv.length > 2 ? process.argv.slice(2) : ["tarball", "git"];
const scratch = mkdtempSync(join(tmpdir(), "exitcast-package-"));
try {
  if (sources.includes("tarball")) {
    output(root, "npm", "pack", "--ignore-scripts", "--pack-destination", scratch);
    await checkInstall(join(scratch, "from-tarball"), join(scratch, readdirSync(scratch)[0]));
  }
  if (sources.includes("git") && existsSync(join(root, ".git"))) {
    const commit = output(root, "git", "rev-parse", "HEAD").trim();
    await checkInstall(join(scratch, "from-git"), `git+${pathToFileURL(root)}#${commit}`, "--allow-git=root");
  } else if (sources.includes("git"))
    console.log("Skipped the install from git: this folder is not a git checkout.");
} finally {
  rmSync(scratch, { recursive: true });
}
