// The public panels in ../shared, and the years from which each is forecast.
import { readFileSync } from "node:fs";
import { parseRows } from "./judge.ts";

const read = (name) => parseRows(readFileSync(`../shared/data/${name}.csv`, "utf8"));
const inOrder = (rows) => rows.toSorted((a, b) => a.student.localeCompare(b.student) || a.year - b.year);

/**
 * A third panel, in which an exit is the first mathematics score at a mark that rises by grade. Its children are one
 * class, whose next grade no past year would show, so they are spread over three years of entry.
 */
function mathematics() {
  const exited = new Set();
  const rows = read("egsingle").map(({ childid, schoolid, year, grade, math }) => {
    const score = Math.round(300 + 30 * math);
    return {
      student: childid,
      school: schoolid,
      year: 2002.5 + Number(year) + (childid % 3),
      grade,
      score,
      exited: Number(math >= -1.2 + 0.7 * grade),
    };
  });
  return inOrder(rows).filter((row) => !exited.has(row.student) && (!row.exited || exited.add(row.student)));
}

/** `bar` has the least gain in AUC over the baseline, and the highest ratio of Brier scores. */
export const PANELS = [
  {
    name: "english_learner_panel",
    read: () => inOrder(read("english_learner_panel")),
    origins: [2017, 2018, 2021],
    bar: { gain: 0.005, ratio: 0.99 },
  },
  {
    name: "reading_to_proficient",
    read: () => inOrder(read("reading_to_proficient")),
    origins: [2022, 2023, 2024],
    bar: { gain: 0.005, ratio: 0.99 },
  },
  { name: "egsingle", read: mathematics, origins: [2003, 2004, 2005], bar: { gain: 0, ratio: 1 } },
];
