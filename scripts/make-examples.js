// Writes the example files in public/ with the simulators.
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { npm, root, run } from "./run.js";

const EXAMPLES = {
  "example-elpa21.csv": ["simulate", "--design", "district", "--students", "900", "--schools", "6"],
  "example-study.csv": ["simulate", "--design", "study", "--save-cuts", "public/example-study-cuts.csv"],
  "example-item-responses.csv": [
    "simulate-items",
    "--students",
    "400",
    "--save-design",
    "public/example-item-design.csv",
  ],
  "example-growth-responses.csv": [
    "simulate-items",
    "--design",
    "growth",
    "--students",
    "400",
    "--save-design",
    "public/example-growth-design.csv",
  ],
};

npm("run", "build:cli");
for (const [name, options] of Object.entries(EXAMPLES)) {
  const file = openSync(join(root, "public", name), "w");
  run(process.execPath, ["web/cli/exitcast.js", ...options], {
    stdio: ["ignore", file, "inherit"],
  });
  closeSync(file);
}
