// Adds to dist/types the declarations that tsc leaves out, so that the package's types need no other package.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { filesIn, root } from "./run.js";

const copy = (/** @type {string} */ from, /** @type {string} */ to) =>
  cpSync(join(root, from), join(root, to));

copy("web/engine/generated/engine.d.ts", "dist/types/engine/generated/engine.d.ts");

// A saved model's type is inferred from its schema.
copy("node_modules/valibot/dist/index.d.mts", "dist/types/valibot/index.d.ts");
copy("node_modules/valibot/LICENSE.md", "dist/types/valibot/LICENSE.md");
for (const name of filesIn(["dist/types"], /\.d\.ts$/)) {
  const text = readFileSync(join(root, name), "utf8");
  const path = posix.relative(dirname(name), "dist/types/valibot/index.js");
  writeFileSync(join(root, name), text.replaceAll('from "valibot"', `from "./${path}"`));
}
