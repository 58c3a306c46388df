// Writes the example cohorts in public/ with the simulator.
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { npm, root, run } from "./run.js";

const EXAMPLES = {
  "example-elpa21.csv": ["--design", "district", "--students", "900", "--schools", "6"],
  "example-study.csv": ["--design", "study", "--save-cuts", "public/example-study-cuts.csv"],
};

npm("run", "build:cli");
for (const [name, options] of Object.entries(EXAMPLES)) {
  const file = openSync(join(root, "public", name), "w");
  run(process.execPath, ["web/cli/exitcast.js", "simulate", ...options], {
    stdio: ["ignore", file, "inherit"],
  });
  closeSync(file);
}
