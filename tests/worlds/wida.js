// Simulates a K-12 WIDA district across the 2025-26 scale and the 2026-27 levels. No dependencies; seeded.
//   node tests/worlds/wida.js OUT SEED [switch=value ...]
// Writes OUT/exports/ACCESS_YEAR.csv under the vendor's headers, and OUT/truth.csv: each student who is still an English
// learner after the last spring, with the next spring's score and whether it meets the rule.
// Switches: state=IL (overall 4.8), GA (5.0), MA (4.2 with literacy 3.9) or MN (4.5 with every domain at 3.5)
//           first=2022 last=2026   entrants=300 a year
//           spread=24 noise=13   SDs of students and of tests, in points
// The overall cuts and the concordance are the published ones. Domains and literacy borrow them, which is an invention,
// so before 2026 Overall is only near the weighted mean of its domains. Tenths of a level are interpolated between whole levels.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import definition from "../../web/standards/tests/wida.json" with { type: "json" };
import { generator, switchesOf } from "./district.js";

const wholeLevels = (spring) =>
  definition.cuts.find(({ from }) => from === spring).rows.map(({ cuts }) => [100, ...cuts]);
export const OLD_LEVELS = wholeLevels(2017);
export const NEW_LEVELS = wholeLevels(2027);
export const toOld = (score, grade) =>
  definition.scales[1].links[0].rows.find(({ grades }) => grade <= grades[1]).before[score - 100];
const MEANS = [245, 325, 355, 378, 392, 404, 420, 432, 442, 450, 458, 464, 466]; // on the new scale
const RULES = {
  IL: { Overall: 4.8 },
  GA: { Overall: 5 },
  MA: { Overall: 4.2, Literacy: 3.9 },
  MN: { Overall: 4.5 },
};
const WEIGHTS = { Listening: 0.15, Reading: 0.35, Speaking: 0.15, Writing: 0.35 };
const OFFSETS = { Listening: 40, Reading: -8, Speaking: 5, Writing: -12 };
const PARTS = [...Object.keys(WEIGHTS), "Literacy", "Overall"];
const LANGUAGES = ["Spanish", "Spanish", "Spanish", "Spanish", "Spanish", "Spanish", "Arabic", "Vietnamese"];

export function levelOf(cuts, score, round) {
  const whole = cuts.findLastIndex((cut) => score >= cut);
  if (whole === 5) return 6;
  const cutOf = (tenth) => round(cuts[whole] + (tenth * (cuts[whole + 1] - cuts[whole])) / 10);
  return (10 * (whole + 1) + [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].findLast((tenth) => score >= cutOf(tenth))) / 10;
}

// What that spring's file says of a score on the new scale.
export function reported(score, grade, year) {
  const old = toOld(score, grade);
  return {
    score: year <= 2025 ? old : score,
    level:
      year <= 2026
        ? levelOf(OLD_LEVELS[grade], old, Math.ceil)
        : levelOf(NEW_LEVELS[grade], score, Math.round),
  };
}

export function widaDistrict(seed, switches = {}) {
  const o = { state: "IL", first: 2022, last: 2026, entrants: 300, spread: 24, noise: 13, ...switches };
  const { random, normal } = generator(seed),
    schoolEffects = Array.from({ length: 12 }, () => 4 * normal());
  const students = [];
  for (let entry = o.first - 12; entry <= o.last; entry++)
    for (let i = 0; i < o.entrants; i++) {
      const entryGrade = random() < 0.6 ? 0 : 1 + Math.floor(random() * 11),
        iep = random() < 0.13;
      const s = {
        id: String(students.length + 1).padStart(7, "0"),
        entry,
        iep,
        language: LANGUAGES[Math.floor(random() * 8)],
        school: Math.floor(random() * 12),
        tests: [],
      };
      const level = o.spread * normal() - 15 * iep,
        rate = 3 * normal(),
        own = Object.keys(WEIGHTS).map(() => 14 * normal());
      for (let t = 0; entry + t <= o.last + 1 && entryGrade + t <= 12; t++) {
        const [year, grade] = [entry + t, entryGrade + t];
        const centre =
          MEANS[grade] +
          level +
          rate * Math.min(t, 5) +
          schoolEffects[s.school] -
          (entryGrade ? 60 * Math.exp(-t / 1.5) : 0) +
          0.7 * o.noise * normal();
        const scores = Object.fromEntries(
          Object.keys(WEIGHTS).map((d, j) => [
            d,
            Math.round(Math.min(600, Math.max(100, centre + OFFSETS[d] + own[j] + 1.3 * o.noise * normal()))),
          ]),
        );
        scores.Literacy = Math.round((scores.Reading + scores.Writing) / 2);
        scores.Overall = Math.round(
          Object.entries(WEIGHTS).reduce((sum, [d, weight]) => sum + weight * scores[d], 0),
        );
        const results = Object.fromEntries(PARTS.map((part) => [part, reported(scores[part], grade, year)]));
        const meetsDomains = o.state !== "MN" || Object.keys(WEIGHTS).every((d) => results[d].level >= 3.5);
        const met =
          meetsDomains &&
          Object.entries(RULES[o.state]).every(([part, least]) => results[part].level >= least);
        if (year >= o.first) s.tests.push({ year, grade, results, met });
        if (met || (year < o.last && random() < 0.08)) break;
      }
      students.push(s);
    }
  return { o, students: students.filter((s) => s.tests.some((test) => test.year <= o.last)) };
}

const csvOf = (rows) => `${rows.map((row) => row.join(",")).join("\n")}\n`;

/** The text of each spring's export, by its file's name. */
export function exportsOf({ o, students }) {
  const files = {};
  const save = (name, rows) => {
    files[name] = csvOf(rows);
  };
  const header = [
    "State Name Abbreviation",
    "School Name",
    "Student Last Name",
    "Student First Name",
    "State Student ID",
    "Grade",
    "Native Language",
    "Date First Enrolled US School",
    "IEP Status",
    ...PARTS.map((p) => `Proficiency Level - ${p}`),
    ...PARTS.map((p) => `Scale Score - ${p}`),
    "Test Completion Date",
  ];

  for (let year = o.first; year <= o.last; year++)
    save(`ACCESS_${year}.csv`, [
      header,
      ...students.flatMap((s) =>
        s.tests
          .filter((test) => test.year === year)
          .map(({ grade, results }) => [
            o.state,
            `School ${s.school + 1}`,
            `Student${Number(s.id)}`,
            "Test",
            s.id,
            String(grade).padStart(2, "0"),
            s.language,
            `08/20/${s.entry - 1}`,
            s.iep ? "Y" : "",
            ...PARTS.map((p) => results[p].level.toFixed(1)),
            ...PARTS.map((p) => results[p].score),
            `02/10/${year}`,
          ]),
      ),
    ]);
  return files;
}

export function write(out, { o, students }) {
  mkdirSync(`${out}/exports`, { recursive: true });
  for (const [name, text] of Object.entries(exportsOf({ o, students })))
    writeFileSync(`${out}/exports/${name}`, text);
  const next = students.filter((s) => s.tests.at(-1).year > o.last).map((s) => [s.id, s.tests.at(-1)]);
  writeFileSync(
    `${out}/truth.csv`,
    csvOf([
      ["student", "next_grade", "next_overall", "next_level", "meets_rule"],
      ...next.map(([id, t]) => [id, t.grade, t.results.Overall.score, t.results.Overall.level, +t.met]),
    ]),
  );
}

// By name, since a benchmark bundles this file into its own.
if (basename(process.argv[1] ?? "") === "wida.js") {
  const [out, seed, ...words] = process.argv.slice(2);
  write(out, widaDistrict(+seed, switchesOf(words)));
}
