// Writes the example files in public/ with the simulators.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportsOf, widaDistrict } from "../tests/worlds/wida.js";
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

// One file for three springs. Without the columns that the page does not show, and marked as simulated.
function widaExample() {
  const district = widaDistrict(1, { state: "IL", first: 2024, entrants: 70 });
  const [header, ...rows] = Object.values(exportsOf(district)).flatMap((text, file) =>
    text
      .trim()
      .split("\n")
      .slice(Math.min(file, 1))
      .map((line) => line.split(",")),
  );
  const isKept = (_, column) =>
    !/Name$|Literacy|Language|IEP/.test(header[column]) || header[column] === "School Name";
  return [header, ...rows]
    .map((cells, row) => `${[...cells.filter(isKept), row ? 1 : "simulated"]}\n`)
    .join("");
}

writeFileSync(join(root, "public/example-wida.csv"), widaExample());
npm("run", "build:cli");
for (const [name, options] of Object.entries(EXAMPLES)) {
  const file = openSync(join(root, "public", name), "w");
  run(process.execPath, ["web/cli/exitcast.js", ...options], {
    stdio: ["ignore", file, "inherit"],
  });
  closeSync(file);
}
