// The files that the command is timed on. Each function writes them, and returns the path to give the command.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { generator } from "../worlds/district.js";

import { exportsOf, widaDistrict } from "../worlds/wida.js";
import { COMMAND, scratch, timedProcess } from "./measure.ts";

function folderOf(name, files) {
  const folder = join(scratch, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

/** The first 40 students of the study's example. */
export function tinyFile() {
  const lines = readFileSync("public/example-study.csv", "utf8").split("\n");
  return folderOf("tiny", { "tests.csv": lines.slice(0, 120).join("\n") });
}

/** Five springs, with about 3,000 students in all. */
export function widaExports() {
  return folderOf("wida", exportsOf(widaDistrict(1, { entrants: 325 })));
}

/** A simulated ELPA21 district, with a row for each test. */
export function districtFile(students) {
  const path = join(scratch, `district-${students}.csv`);
  const design = ["--design", "district", "--students", `${students}`, "--schools", "40"];
  timedProcess([process.execPath, COMMAND, "simulate", ...design], path);
  return path;
}

/** The same as the vendor's portal exports it: a file for each grade and year, and a standard error for each score. */
export function portalExports(students) {
  const { random } = generator(1);
  const { data: tests } = Papa.parse(readFileSync(districtFile(students), "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  const files = {};
  for (const test of tests) {
    const name = `${test.year - 1}-${test.year}_Grade${test.grade}ELPA21Summative.csv`;
    const scores = ["Listening", "Reading", "Speaking", "Writing"].flatMap((domain) => [
      [`${domain} Scale Score`, test[domain.toLowerCase()]],
      [`${domain} Scale Score Standard Error`, 18 + Math.floor(10 * random())],
    ]);
    files[name] ??= [];
    files[name].push({
      "Student Name": `${test.student}, Test`,
      "Student ID": test.student,
      "Enrolled Grade": test.grade,
      "Enrolled School": test.school,
      "Test Reason": `Spring ${test.year} (ELPA21)`,
      "Test OppNumber": 1,
      "Date Taken": `2/15/${test.year}`,
      ...Object.fromEntries(scores),
    });
  }
  const texts = Object.entries(files).map(([name, rows]) => [name, Papa.unparse(rows)]);
  return folderOf("portal", Object.fromEntries(texts));
}
