// Every check. Quick ones come first, and the slow lint last.
import { join } from "node:path";
import { filesIn, npm, run } from "./run.js";
import { condaEnvironment } from "./toolchain.js";

const script = (/** @type {string[]} */ ...args) => run(process.execPath, args);

/** @type {Record<string, () => void>} */
const STEPS = {
  "set-up": () => script("scripts/set-up.js"),
  "clang-format and Biome": () => script("scripts/format.js", "--check"),
  actionlint: () =>
    run(join(condaEnvironment("lint"), "bin/actionlint"), filesIn([".github/workflows"], /\.yml$/)),
  tsc: () => {
    for (const place of ["cli", "worker", "ui"]) npm("exec", "--", "tsc", "-p", `web/${place}`);
  },
  "page and command line": () => npm("run", "--silent", "build"),
  Vitest: () => npm("run", "--silent", "test:web"),
  "browser tests": () => npm("run", "--silent", "test:browser"),
  "golden outputs": () => npm("run", "--silent", "test:golden"),
  "installed package": () => script("scripts/check-package.js"),
  GoogleTest: () => script("scripts/test-cpp.js"),
  "WebAssembly build": () => script("scripts/build-engine.js", "--check"),
  // After the build, which unpacks the headers that the bindings are checked against.
  "clang-tidy": () => script("scripts/tidy.js"),
};

const steps = Object.entries(STEPS);
for (const [index, [name, step]] of steps.entries()) {
  console.log(`\n== ${index + 1} of ${steps.length}: ${name}`);
  const start = performance.now();
  step();
  console.log(`== ${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}
