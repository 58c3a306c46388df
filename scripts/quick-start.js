// Vite plugins that shorten the start of the command.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { replaceBinary } from "./pack-engine.js";
import { root } from "./run.js";

/** Puts the engine's binary in a file of its own, which needs no parsing or decoding. */
export function engineBeside() {
  return {
    name: "exitcast:engine-beside",
    transform(code, id) {
      return replaceBinary(code, id, (source) => {
        this.emitFile({ type: "asset", fileName: "cli.wasm", source });
        return 'require("node:fs").readFileSync(require("node:path").join(__dirname, "cli.wasm"))';
      });
    },
  };
}

const SAVE_ON_EXIT = `
  process.argv = [process.execPath, "exitcast", "forecast", "public/example-wida.csv"];
  const { script, bytecode, label } = require("./web/cli/start.cjs");
  const save = () => require("node:fs").writeFileSync(bytecode, Buffer.concat([label, script.createCachedData()]));
  process.on("exit", save);
`;

/** Runs a forecast, and saves all that V8 compiled for it, for web/cli/start.cjs. */
export function saveBytecode() {
  return {
    name: "exitcast:save-bytecode",
    writeBundle() {
      // V8 would take an earlier build's bytecode for this one's, if their sources were of one length.
      writeFileSync(join(root, "dist/cli.bytecode"), "");
      execFileSync(process.execPath, ["-"], { cwd: root, input: SAVE_ON_EXIT, stdio: "pipe" });
    },
  };
}
