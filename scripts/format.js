// Formats all code and applies Biome's safe fixes. With --check it changes nothing, and fails on any finding.
import { cppFiles, npm, run } from "./run.js";
import { toolchain } from "./toolchain.js";

const check = process.argv.includes("--check");
const sources = cppFiles(/\.(h|cpp)$/);
run("clang-format", [...(check ? ["--dry-run", "--Werror"] : ["-i"]), ...sources], { env: toolchain().env });
npm("exec", "--", "biome", "check", "--error-on-warnings", ...(check ? [] : ["--write"]));
