// Every check but the long ones. Quick ones come first, and the slow lint last.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fail, filesIn, npm, root, run } from "./run.js";
import { condaEnvironment } from "./toolchain.js";

const script = (/** @type {string[]} */ ...args) => run(process.execPath, args);

/** @type {Record<string, () => void | Promise<void>>} */
const STEPS = {
  "set-up": () => script("scripts/set-up.js"),
  "clang-format and Biome": () => script("scripts/format.js", "--check"),
  actionlint: () =>
    run(join(condaEnvironment("lint"), "bin/actionlint"), filesIn([".github/workflows"], /\.yml$/)),
  tsc: () => {
    for (const place of ["cli", "worker", "ui"]) npm("exec", "--", "tsc", "-p", `web/${place}`);
  },
  "page and command line": () => npm("run", "--silent", "build"),
  "Vitest, with the browsers and the golden outputs": () =>
    npm("exec", "--", "vitest", "run", "--tags-filter=!long", "--maxWorkers=100%"),
  // Side by side, since an install keeps only one core busy.
  "GoogleTest, and the installed package": async () => {
    const installing = spawn(process.execPath, ["scripts/check-package.js", "tarball"], {
      cwd: root,
      stdio: "inherit",
    });
    const installed = once(installing, "exit");
    script("scripts/test-cpp.js");
    if ((await installed)[0] !== 0) fail("Failed: the installed package");
  },
  "WebAssembly build": () => script("scripts/build-engine.js", "--check"),
  // After the build, which unpacks the headers that the bindings are checked against.
  "clang-tidy": () => script("scripts/tidy.js"),
};

const steps = Object.entries(STEPS);
for (const [index, [name, step]] of steps.entries()) {
  console.log(`\n== ${index + 1} of ${steps.length}: ${name}`);
  const start = performance.now();
  await step();
  console.log(`== ${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}
