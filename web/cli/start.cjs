// Runs the built command from the bytecode that the build saved, which spares each start the compiling.
const { readFileSync } = require("node:fs");
const { createRequire, Module } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");

const folder = join(__dirname, "../../dist");
const filename = join(folder, "cli.cjs");
const bytecode = join(folder, "cli.bytecode");
// V8 checks only its own version, which releases of Node share. Any other Node compiles as usual.
const label = Buffer.from(`${process.version} ${process.platform} ${process.arch}\n`);
const saved = readFileSync(bytecode);

const script = new Script(
  `(function (exports, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`,
  {
    filename,
    cachedData: label.equals(saved.subarray(0, label.length)) ? saved.subarray(label.length) : undefined,
  },
);
// The libraries that are loaded later require it in turn, and must not run it again.
const bundle = new Module(filename);
require.cache[filename] = bundle;
script.runInThisContext()(bundle.exports, createRequire(filename), filename, folder);
bundle.loaded = true;

// Node 20 optimizes so eagerly that a district's run spends half its time on code that will not run again. Later
// versions wait longer, and lack one of these flags. They come last, since V8 declines bytecode saved under others.
if (require.main === module && process.versions.node.startsWith("20."))
  require("node:v8").setFlagsFromString("--wasm-tiering-budget=30000000 --interrupt-budget=400000");

module.exports = { script, bytecode, label };
