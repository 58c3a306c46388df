// Every check.
import { installPackages, npm, run } from "./run.js";

const script = (/** @type {string[]} */ ...args) => run(process.execPath, args);

/** @type {Record<string, () => void>} */
const STEPS = {
  "npm packages": installPackages,
  "clang-format and Biome": () => script("scripts/format.js", "--check"),
  tsc: () => {
    for (const place of ["cli", "worker", "ui"]) npm("exec", "--", "tsc", "-p", `web/${place}`);
  },
  GoogleTest: () => script("scripts/test-cpp.js"),
  "WebAssembly build": () => script("scripts/build-engine.js", "--check"),
  // After the build, which unpacks the headers that the bindings are checked against.
  "clang-tidy": () => script("scripts/tidy.js"),
  "page and command line": () => npm("run", "--silent", "build"),
  Vitest: () => npm("run", "--silent", "test:web"),
  "browser tests": () => npm("run", "--silent", "test:browser"),
  "golden outputs": () => npm("run", "--silent", "test:golden"),
  "installed package": () => script("scripts/check-package.js"),
};

for (const [name, step] of Object.entries(STEPS)) {
  console.log(`\n== ${name}`);
  const start = performance.now();
  step();
  console.log(`== ${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}
