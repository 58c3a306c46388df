// The default forecasts on public panels, each year forecast from those before it.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { judgePanel, mean, parseRows } from "../../worlds/judge.ts";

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

if (existsSync("../shared/data")) {
  const PANELS = [
    [
      "english_learner_panel",
      inOrder(read("english_learner_panel")),
      [2017, 2018, 2021],
      { gain: 0.005, ratio: 0.99 },
    ],
    [
      "reading_to_proficient",
      inOrder(read("reading_to_proficient")),
      [2022, 2023, 2024],
      { gain: 0.005, ratio: 0.99 },
    ],
    ["egsingle", mathematics(), [2003, 2004, 2005], { gain: 0, ratio: 1 }],
  ];
  const failed = [];
  for (const [name, rows, origins, bar] of PANELS) {
    const { byOrigin, pooled } = await judgePanel(rows, origins);
    const averaged = Object.fromEntries(
      Object.keys(pooled).map((key) => [key, mean(byOrigin.map((one) => one[key]))]),
    );
    const rounded = (row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Number(value.toFixed(3))]));
    console.log(name);
    console.table({
      ...Object.fromEntries(byOrigin.map(({ origin, ...row }) => [origin, rounded(row)])),
      averaged: rounded(averaged),
      pooled: rounded(pooled),
    });
    if (!(averaged.aucGain >= bar.gain && averaged.brierRatio <= bar.ratio)) failed.push(name);
  }
  assert.deepEqual(failed, []);
} else console.log("Skipped: ../shared is absent.");
