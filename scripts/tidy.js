// Runs clang-tidy on all C++, tests and bindings included. A file is slow to check, so one that has passed
// is remembered by the hash of everything that it is made from. Names on the command line narrow the run.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { cppFiles, fail, root } from "./run.js";
import { cache, condaEnvironment, toolchain } from "./toolchain.js";

const INCLUDE_FOLDERS = ["cpp", "tests/cpp"];
// The engine has no threads, and for WebAssembly this check takes a template's constants for a race.
const NO_RACES = "--checks=-bugprone-dynamic-static-initializers";
const { prefix, env } = toolchain();
const tidy = join(condaEnvironment("lint"), "bin/clang-tidy");
const passed = join(cache, "tidy-passed");
const read = (/** @type {string} */ name) => readFileSync(join(root, name), "utf8");

/** @param {string} name @param {Set<string>} found */
function withHeaders(name, found = new Set()) {
  found.add(name);
  for (const [, header] of read(name).matchAll(/^#include "(.+)"/gm)) {
    const path = INCLUDE_FOLDERS.map((folder) => `${folder}/${header}`).find((one) =>
      existsSync(join(root, one)),
    );
    if (path && !found.has(path)) withHeaders(path, found);
  }
  return found;
}

const common = [
  "-std=c++20",
  ...INCLUDE_FOLDERS.map((folder) => `-I${folder}`),
  `-isystem${prefix}/include/eigen3`,
];
const wasm = execFileSync("em++", ["--cflags"], { env, encoding: "utf8" }).trim().split(/\s+/);
const native = [
  "--target=x86_64-conda-linux-gnu",
  `--gcc-toolchain=${prefix}`,
  `--sysroot=${prefix}/x86_64-conda-linux-gnu/sysroot`,
  `-isystem${prefix}/include`,
];
const version = execFileSync(tidy, ["--version"], { env });

/** @param {string} name */
function jobFor(name) {
  const flags = [...common, ...(name.startsWith("cpp/bindings/") ? wasm : native)];
  const hash = createHash("sha256").update(version).update(flags.join(" ")).update(read(".clang-tidy"));
  for (const source of withHeaders(name)) hash.update(`${source}\0${read(source)}`);
  return { name, flags, mark: join(passed, hash.digest("hex")) };
}

const only = process.argv.slice(2);
const jobs = cppFiles(/\.cpp$/)
  .filter((name) => only.length === 0 || only.some((part) => name.includes(part)))
  .map(jobFor);
const queue = jobs.filter(({ mark }) => !existsSync(mark));
let left = queue.length;
/** @type {string[]} */
const failed = [];

/** @param {ReturnType<typeof jobFor>} job */
async function check({ name, flags, mark }) {
  try {
    await promisify(execFile)(tidy, ["--quiet", NO_RACES, name, "--", ...flags], {
      cwd: root,
      env,
      maxBuffer: 2 ** 26,
    });
    writeFileSync(mark, "");
  } catch (error) {
    console.error(error.stdout || error.message);
    failed.push(name);
  }
  console.log(`clang-tidy: checked ${name}, ${--left} left`);
}

console.log(`clang-tidy: ${left} of ${jobs.length} files to check; the rest are unchanged since they passed`);
mkdirSync(passed, { recursive: true });
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let job = queue.pop(); job; job = queue.pop()) await check(job);
  }),
);
if (failed.length > 0) fail(`clang-tidy objects to ${failed.join(", ")}`);
console.log(`clang-tidy: ${jobs.length} files are clean`);
