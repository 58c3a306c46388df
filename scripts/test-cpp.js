// Builds the engine natively and runs GoogleTest. Arguments go to it, such as --gtest_filter=Forecast.*
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fail, root } from "./run.js";
import { buildCpp } from "./toolchain.js";

const program = join(buildCpp("native"), "engine_tests");
const shards = availableParallelism();
const endings = Array.from({ length: shards }, (_, shard) => {
  const env = { ...process.env, GTEST_TOTAL_SHARDS: `${shards}`, GTEST_SHARD_INDEX: `${shard}` };
  const args = ["--gtest_brief=1", ...process.argv.slice(2)];
  return once(spawn(program, args, { cwd: root, env, stdio: "inherit" }), "exit");
});
if ((await Promise.all(endings)).some(([status]) => status !== 0)) fail("Failed: GoogleTest");
