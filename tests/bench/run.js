// npm run bench [NAME...] runs NAME.bench.ts, or else every one but the long simulations. Each prints its ratios,
// and fails only when the answers disagree.
import { basename, dirname, join } from "node:path";
import { build } from "vite";
import { fail, filesIn, npm, root, run } from "../../scripts/run.js";

const files = new Map(
  filesIn(["tests/bench"], /\.bench\.ts$/).map((file) => [basename(file, ".bench.ts"), file]),
);
const ofSpeed = [...files.keys()].filter((name) => dirname(files.get(name)) === "tests/bench");
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ofSpeed;
const unknown = chosen.find((name) => !files.has(name));
if (unknown) fail(`There is no benchmark "${unknown}". Choose from: ${[...files.keys()].join(", ")}.`);

npm("run", "--silent", "build");
for (const name of chosen) {
  const outDir = join(root, "build/bench");
  // Bundled, like the product, so that no module loader is timed.
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "error",
    ssr: { noExternal: true },
    // These find the checkout from where they lie.
    plugins: [
      {
        name: "scripts",
        enforce: "pre",
        resolveId: (id) =>
          id.includes("/scripts/") ? { id: join(root, "scripts", basename(id)), external: true } : null,
      },
    ],
    build: {
      ssr: files.get(name),
      outDir,
      emptyOutDir: false,
      rolldownOptions: { makeAbsoluteExternalsRelative: false },
    },
  });
  console.log(`\n== ${name}`);
  // A process each, so that every first run starts cold.
  run(process.execPath, [join(outDir, `${name}.bench.js`)]);
}
