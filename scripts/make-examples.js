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

const district = widaDistrict(1, { state: "IL", first: 2024, entrants: 70 });

// Those who go on to spring 2027, but for a few who moved away, and some newcomers. A teacher has two schools.
function widaRoster() {
  const staying = district.students.filter(({ tests }, at) => tests.at(-1).year > 2026 && at % 15 > 0);
  const newcomers = Array.from({ length: 18 }, (_, at) => ({
    id: String(9001 + at).padStart(7, "0"),
    school: at % 12,
    language: "Spanish",
    tests: [{ grade: at < 12 ? 0 : at - 9 }],
  }));
  const rows = [...staying, ...newcomers].map(({ id, school, language, iep, tests }) => [
    id,
    `School ${school + 1}`,
    tests.at(-1).grade || "K",
    `Teacher ${"ABCDEF"[school >> 1]}`,
    language,
    iep ? "Yes" : "No",
  ]);
  return ["State Student ID,School,Grade,Teacher,Home Language,IEP", ...rows]
    .map((row) => `${row}\n`)
    .join("");
}

// One file for three springs. Without the columns that the page does not show, and marked as simulated.
function widaExample() {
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
writeFileSync(join(root, "public/example-wida-roster.csv"), widaRoster());
npm("run", "build:cli");
for (const [name, options] of Object.entries(EXAMPLES)) {
  const file = openSync(join(root, "public", name), "w");
  run(process.execPath, ["web/cli/exitcast.js", ...options], {
    stdio: ["ignore", file, "inherit"],
  });
  closeSync(file);
}
