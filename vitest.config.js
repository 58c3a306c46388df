import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { filesIn } from "./scripts/run.js";

// Test files share their modules, since loading and compiling the engine anew took a third of the time.
// Those that replace a module or a global, or use the page's state, get a process each.
const ISOLATED = filesIn(["tests/web"], /\.test\.ts$/).filter((file) =>
  /\bvi\.|\/ui\/state\/|\/web\/worker\//.test(readFileSync(new URL(file, import.meta.url), "utf8")),
);

const TAGS = [{ name: "long", description: "A large fit or simulation, which `npm run test:long` runs" }];

const project = (name, files = { include: [`tests/${name}/**/*.test.ts`], exclude: ISOLATED }) => ({
  test: {
    name,
    ...files,
    isolate: files.include === ISOLATED,
    tags: TAGS,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

export default defineConfig({
  test: {
    projects: [
      ...["browser", "web", "scripts", "golden"].map((name) => project(name)),
      project("isolated", { include: ISOLATED }),
    ],
  },
});
