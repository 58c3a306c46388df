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

// Made up. Room 12 has the first twelve, and everyone else has an initial too.
const FIRST_NAMES =
  `Amina Bao Camila Diego Elif Farid Gloria Hana Ivan Jun Karla Luis Mei Nadia Omar Paola Quan Rosa Samir Tariq
  Uma Viktor Wei Ximena Yusuf Zainab Ana Bilal Chen Dalia Emilio Fatima Gabriel Huda Isabel Jamal Khanh Lucia Mateo Noor`.split(
    /\s+/,
  );
const CLASS_LEVELS = [4.4, 4.1, 3.9, 3.5, 2.4, 3.2, 2.9, 4.3, 1.6, null, 2, 4.6];

/** Young students with every test on file: whoever was nearest each of `CLASS_LEVELS` last spring, and for null a newcomer. */
function pickClass(staying, newcomers) {
  const picked = [];
  for (const level of CLASS_LEVELS) {
    const gap = ({ tests }) => Math.abs(tests.at(-2).results.Overall.level - level);
    // In this district, the beginners are the youngest.
    const grades = level && level <= 2 ? [1, 2] : [3, 4, 5];
    const fitting = (level ? staying.filter(({ entry }) => entry >= district.o.first) : newcomers).filter(
      (one) => !picked.includes(one) && grades.includes(one.tests.at(-1).grade),
    );
    picked.push(level ? fitting.sort((a, b) => gap(a) - gap(b))[0] : fitting[0]);
  }
  return picked;
}

// Those who go on to spring 2027, but for a few who moved away, and some newcomers. Each school has a room.
function widaRoster() {
  const staying = district.students.filter(({ tests }, at) => tests.at(-1).year > 2026 && at % 15 > 0);
  const newcomers = Array.from({ length: 18 }, (_, at) => ({
    id: String(9001 + at).padStart(7, "0"),
    school: at % 12,
    language: "Spanish",
    tests: [{ grade: at < 12 ? 0 : at - 9 }],
  }));
  const room12 = pickClass(staying, newcomers);
  const others = [...staying, ...newcomers].filter((one) => !room12.includes(one));
  const nameOf = (at) => {
    const initial = Math.floor((at - room12.length) / FIRST_NAMES.length);
    return `${FIRST_NAMES[at % FIRST_NAMES.length]}${initial < 0 ? "" : ` ${"BCDGHKLMNRST"[initial]}.`}`;
  };
  const rows = [...room12, ...others].map(({ id, school, language, iep, tests }, at) => [
    id,
    nameOf(at),
    `School ${at < room12.length ? 1 : school + 1}`,
    tests.at(-1).grade || "K",
    `Room ${at < room12.length ? 12 : 21 + school}`,
    language,
    iep ? "Yes" : "No",
  ]);
  return ["State Student ID,Student Name,School,Grade,Teacher,Home Language,IEP", ...rows]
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
