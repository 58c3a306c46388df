// Next spring's caseload beside the students who were tested then, in simulated WIDA districts.
import assert from "node:assert";
import { run } from "../../../web/app/run.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf } from "../../worlds/wida-outcomes.ts";

const SEEDS = [1, 2, 3];

/** A district's files run to `last`, of which the newest `heldOut` are kept back. */
async function projected(seed, last, heldOut) {
  const district = widaDistrict(seed, { first: last - heldOut - 2, last });
  const results = filesOf(district).slice(0, -heldOut);
  const settings = { model: { method: "laplace" } };
  const { data } = await run({ task: "plan", table: "caseload", files: { results }, settings });
  const row = [...data.rows].find(
    ({ school, grade, year }) => school === "All" && grade === "All" && year === last,
  );
  const tested = district.students.filter(({ tests }) => tests.some(({ year }) => year === last)).length;
  const { students, students_low: low, students_high: high } = row;
  return {
    seed,
    spring: last,
    heldOut,
    tested,
    students,
    low,
    high,
    percent: +(100 * (students / tested - 1)).toFixed(1),
  };
}

const results = [];
// The new levels first decide exits in 2027, which shows in the caseload of 2028.
for (const [last, heldOut] of [
  [2025, 1],
  [2026, 1],
  [2027, 1],
  [2028, 2],
]) {
  for (const seed of SEEDS) results.push(await projected(10 * last + seed, last, heldOut));
}
console.table(results);
assert(results.every(({ heldOut, percent }) => heldOut > 1 || Math.abs(percent) < 4));
