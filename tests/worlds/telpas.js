// Simulates a K-12 Texas district, in the state's fixed-width layout. No dependencies; seeded.
//   node tests/worlds/telpas.js OUT SEED [switch=value ...]
// Writes OUT/exports/SP_03YY_TELPAS_..._V01.txt, and OUT/truth.csv: each student below Advanced High in the last spring, with
// the chance of reaching it next spring and of making progress (up a composite level, or in two domains). These know the student's hidden state:
// right on average in any group, but better than any forecast can be.
// Switches: first=2024 last=2026 springs with a file   entrants=200 a year   pace=3 years to close most of the gap   top=1.9
// Published: the positions, the four ratings and the composite's bands. Invented: growth, cut scores, equal weights, the least
// rating that each band allows, and the composite of a student who was excused a domain.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { generator, switchesOf } from "./district.js";

const OFFSETS = [0.4, -0.3, 0, -0.2],
  RATING_AT = [263, 273, 283, 293],
  SCORE_AT = [309, 507, 709, 437];
const gradeCode = (grade) => (grade ? String(grade).padStart(2, "0") : "0K");

export function texasDistrict(seed, switches = {}) {
  const o = { first: 2024, last: 2026, entrants: 200, pace: 3, top: 1.9, ...switches };
  const { random, normal } = generator(seed);
  const forms = Array.from({ length: 13 }, () =>
    OFFSETS.map(() => ({ middle: 1520 + 25 * normal(), unit: 85 + 10 * normal() })),
  );
  function sit(s, t) {
    const grade = s.entryGrade + t,
      day = 0.2 * normal();
    const values = OFFSETS.map(
      (offset, j) =>
        1.5 +
        (o.top + s.rate) * (1 - Math.exp(-t / o.pace)) +
        s.level +
        s.own[j] +
        offset +
        day +
        0.3 * normal(),
    );
    const ratings = values.map((value, j) =>
        j === s.excused ? 0 : Math.min(4, Math.max(1, Math.round(value))),
      ),
      rated = ratings.filter(Boolean);
    const scores = values.map((value, j) =>
      grade < 2 || j === s.excused
        ? null
        : Math.ceil(forms[grade][j].middle + forms[grade][j].unit * (value - 2.5)),
    );
    const composite = Math.round((10 * rated.reduce((a, b) => a + b)) / rated.length) / 10,
      least = Math.min(...rated);
    const rating =
      composite >= 3.5 && least >= 3 ? 4 : composite >= 2.5 && least >= 2 ? 3 : composite >= 1.5 ? 2 : 1;
    return { year: s.entry + t, grade, t, ratings, scores, composite, rating };
  }
  const students = [];
  for (let entry = o.first - 12; entry <= o.last; entry++)
    for (let i = 0; i < o.entrants; i++) {
      const s = {
        id: String(1000000001 + students.length),
        entry,
        entryGrade: random() < 0.6 ? 0 : 1 + Math.floor(random() * 10),
        campus: Math.floor(random() * 8),
        level: 0.55 * normal(),
        rate: 0.25 * normal(),
        own: OFFSETS.map(() => 0.3 * normal()),
        excused: random() < 0.015 ? 0 : -1,
        portal: `Q${Math.floor(10000 + 89999 * random())}`,
        tests: [],
      };
      for (let t = 0; entry + t <= o.last && s.entryGrade + t <= 12; t++) {
        const test = sit(s, t);
        s.tests.push(test);
        if ((test.rating === 4 && test.grade > 0 && random() < 0.7) || random() < 0.07) break;
      }
      students.push(s);
    }
  const truth = students
    .filter(({ tests }) => tests.at(-1).year === o.last && tests.at(-1).grade < 12 && tests.at(-1).rating < 4)
    .map((s) => {
      const last = s.tests.at(-1),
        next = Array.from({ length: 200 }, () => sit(s, last.t + 1)),
        shareWith = (test) => next.filter(test).length / next.length,
        share = (least) => shareWith(({ rating }) => rating >= least);
      const twoDomains = shareWith(
        ({ ratings }) =>
          ratings.filter((own, j) => own > 0 && (own === 4 || own > last.ratings[j])).length >= 2,
      );
      return {
        id: s.id,
        grade: last.grade + 1,
        rating: last.rating,
        advancedHigh: share(4),
        progress: share(last.rating + 1),
        twoDomains,
      };
    });
  return { o, students: students.filter((s) => s.tests.at(-1).year >= o.first), truth };
}

export function record(s, test) {
  const line = Array(1200).fill(" "),
    put = (at, text) => line.splice(at - 1, String(text).length, ...String(text));
  const campus = `99999910${s.campus + 1}`,
    years = (t) => Math.min(6, t.t + 1),
    code = (j) => (j === s.excused ? "X" : "S");
  const before = s.tests.find((t) => t.year === test.year - 1);
  for (const [at, text] of [
    [1, `03${test.year % 100}`],
    [5, gradeCode(test.grade)],
    [9, campus],
    [18, "SAMPLE ISD"],
    [33, `CAMPUS ${s.campus + 1}`],
    [48, `STUDENT${s.id.slice(-5)}`],
    [63, "TEST"],
    [74, `S${s.id.slice(2)}`],
    [141, years(test)],
    [145, s.id.slice(1)],
    [185, s.portal],
    [191, s.id],
    [901, before && test.year !== 2023 ? Math.max(0, test.rating - before.rating) : ""],
    [905, test.composite.toFixed(1)],
    [908, test.rating],
    [1200, "."],
  ])
    put(at, text);
  RATING_AT.forEach((at, j) => {
    put(at - 2, code(j));
    put(at, `${test.ratings[j]}${gradeCode(test.grade)}`);
    put(SCORE_AT[j], test.scores[j] ?? "");
  });
  for (const past of test.year >= 2025
    ? s.tests.filter((t) => t.year < test.year && t.year >= test.year - 3)
    : []) {
    const at = 1001 + 45 * (past.year - test.year + 3);
    put(at, `${gradeCode(past.grade)}${campus}${years(past)}`);
    for (const [j, rating] of past.ratings.entries())
      put(
        at + 12 + 8 * j,
        `${past.year > 2022 ? gradeCode(past.grade) : "  "}${code(j)}${rating}${(past.year > 2022 || j < 3 ? past.scores[j] : null) ?? ""}`,
      );
    put(at + 44, past.rating);
  }
  return `${line.join("")}\r\n`;
}

export function filesOf({ o, students }) {
  return Array.from({ length: o.last + 1 - o.first }, (_, at) => o.first + at).map((year) => ({
    name: `SP_03${year % 100}_TELPAS_999999_SAMPLE ISD_V01.txt`,
    bytes: new TextEncoder().encode(
      students.flatMap((s) => s.tests.filter((t) => t.year === year).map((t) => record(s, t))).join(""),
    ),
  }));
}

function write(out, { o, students, truth }) {
  mkdirSync(`${out}/exports`, { recursive: true });
  for (const { name, bytes } of filesOf({ o, students })) writeFileSync(`${out}/exports/${name}`, bytes);
  writeFileSync(
    `${out}/truth.csv`,
    [
      "student,next_grade,rating,chance_advanced_high,chance_progress,chance_two_domains",
      ...truth.map((t) => Object.values(t).join(",")),
      "",
    ].join("\n"),
  );
}

if (basename(process.argv[1] ?? "") === "telpas.js") {
  const [out, seed, ...words] = process.argv.slice(2);
  write(out, texasDistrict(+seed, switchesOf(words)));
}
