// A simulated district as rows and files in memory.

import { world } from "./district.js";

/** A row per test, with one score. `switches` are those of `district.js`. */
export function districtRows(seed, switches) {
  const { students, cutOf, o } = world(seed, switches);
  const rows = students.flatMap(({ id, school, past }) =>
    past.map(({ year, grade, scores, exited }) => ({
      student: id,
      school: `School ${school + 1}`,
      year,
      grade,
      score: scores[0],
      exited,
    })),
  );
  const cuts = Array.from({ length: o.top + 1 }, (_, grade) => ({ grade, cut: cutOf(grade, 0) }));
  return { rows, cuts };
}

export function csvFile(name, rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(","));
  return { name, bytes: new TextEncoder().encode(lines.join("\n")) };
}
