// npm run bench [NAME...] runs tests/bench/NAME.bench.ts, or all of them. Each prints its ratios, and fails
// only when the answers disagree.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { fail, filesIn, root } from "../../scripts/run.js";

const known = filesIn(["tests/bench"], /\.bench\.ts$/).map((file) => file.replace(/^.*\/|\.bench\.ts$/g, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
for (const name of chosen) {
  if (!known.includes(name)) fail(`There is no benchmark "${name}". Choose from: ${known.join(", ")}.`);
  const outDir = join(root, "build/bench");
  // Bundled, like the product, so that no module loader is timed.
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "error",
    ssr: { noExternal: true },
    build: { ssr: `tests/bench/${name}.bench.ts`, outDir, emptyOutDir: false },
  });
  console.log(`\n== ${name}`);
  await import(pathToFileURL(join(outDir, `${name}.bench.js`)).href);
}
