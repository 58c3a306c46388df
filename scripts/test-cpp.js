// Builds the engine natively and runs GoogleTest. Arguments go to it, such as --gtest_filter=Forecast.*
import { join } from "node:path";
import { run } from "./run.js";
import { buildCpp } from "./toolchain.js";

run(join(buildCpp("native"), "engine_tests"), ["--gtest_brief=1", ...process.argv.slice(2)]);
