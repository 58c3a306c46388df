// Simulates a K-12 WIDA district whose overall scores grow as real students' did, so that each child's true chance is known.
// It needs ../shared. Each next score is drawn from a state's published quantile regressions on the last one or two.
// Switches: growth=pooled, IN, HI or the path of such a file   exit=4.8 the overall level that exits
//           first=2021 last=2025 (from 2026 on, scores and levels are the new ones)   entrants=300 a year   schools=12
//           shift=0 this district's growth; schoolSd=0.15 and yearSd=0.1 its schools' and years', all in SDs of growth
//           paths=1000 futures behind each true chance
// Real: growth, and the kindergarten quintiles. Invented: later entrants' first scores, leaving, schools and years.
import { generator } from "./district.js";
import { clamp, quantilesOf, regressionsOf } from "./published-growth.js";
import { levelOf, OLD_LEVELS, reported, toOld } from "./wida.js";

const KINDERGARTEN = [100, 166, 208, 241, 275, 325];
const USUAL = {
  growth: "pooled",
  exit: 4.8,
  first: 2021,
  last: 2025,
  entrants: 300,
  schools: 12,
  shift: 0,
  schoolSd: 0.15,
  yearSd: 0.1,
  paths: 1000,
};

function between(values, at) {
  const i = clamp(Math.floor(at), 0, values.length - 2);
  return values[i] + (at - i) * (values[i + 1] - values[i]);
}
const normalCdf = (z) => 1 / (1 + Math.exp(-z * (1.5976 + 0.070566 * z * z)));

function remembered(keyOf, work) {
  const known = new Map();
  return (...given) => {
    const key = keyOf(...given);
    if (!known.has(key)) known.set(key, work(...given));
    return known.get(key);
  };
}

const growthOf = remembered(String, (source) => {
  const find = regressionsOf(source);
  return remembered(
    (grade, [last, before = 0]) => (grade * 1000 + last) * 1000 + before,
    (grade, earlier) => quantilesOf(find(grade, Math.min(earlier.length, 2)) ?? find(grade, 1), earlier),
  );
});

const newScore = remembered(
  (old, grade) => 1000 * grade + old,
  (old, grade) => {
    const gaps = Array.from({ length: 501 }, (_, i) => Math.abs(toOld(100 + i, grade) - old));
    const least = Math.min(...gaps);
    return 100 + Math.round((gaps.indexOf(least) + gaps.lastIndexOf(least)) / 2);
  },
);

/** What that spring's file says of a score on the old scale. */
export const resultOf = (old, grade, year) =>
  year <= 2025
    ? { score: old, level: levelOf(OLD_LEVELS[grade], old, Math.ceil) }
    : reported(newScore(old, grade), grade, year);

/** On the old scale. Infinity where the level is beyond it, as it can be in kindergarten. */
export const leastToReach = remembered(
  (level, grade, year) => `${level} ${grade} ${clamp(year, 2025, 2027)}`,
  (level, grade, year) => {
    for (let old = 100; old <= 500; old++) if (resultOf(old, grade, year).level >= level) return old;
    return Infinity;
  },
);

export function growthDistrict(seed, switches = {}) {
  const o = { ...USUAL, ...switches };
  const { random, normal } = generator(seed);
  const quantiles = growthOf(o.growth);
  const own = Math.sqrt(1 - o.schoolSd ** 2 - o.yearSd ** 2);
  const schoolShift = Array.from({ length: o.schools }, () => o.schoolSd * normal());
  const yearShift = new Map(
    Array.from({ length: o.last - o.first + 14 }, (_, i) => [o.first - 12 + i, o.yearSd * normal()]),
  );
  const nextScore = ({ school }, grade, earlier, ofYear) => {
    const percentile = 100 * normalCdf(o.shift + schoolShift[school] + ofYear + own * normal());
    return Math.round(between(quantiles(grade, earlier), clamp(percentile - 0.5, 0, 99)));
  };
  const firstScore = (grade) =>
    grade
      ? clamp(Math.round(OLD_LEVELS[grade][1] + 12 + 38 * normal()), OLD_LEVELS[grade][1] - 55, 450)
      : Math.round(between(KINDERGARTEN, 5 * random()));
  const cuts = [2025, 2026, 2027].map((year) =>
    OLD_LEVELS.map((_, grade) => leastToReach(o.exit, grade, year)),
  );
  const meets = (old, grade, year) => old >= cuts[clamp(year - 2025, 0, 2)][grade];

  const students = [];
  for (let entry = o.first - 12; entry <= o.last; entry++)
    for (let i = 0; i < o.entrants; i++) {
      const id = String(students.length + 1).padStart(7, "0");
      const s = { id, entry, school: Math.floor(random() * o.schools), tests: [], earlier: [] };
      let grade = random() < 0.62 ? 0 : 1 + Math.floor(random() * 11);
      for (let year = entry; year <= o.last && grade <= 12; year++, grade++) {
        const old = year === entry ? firstScore(grade) : nextScore(s, grade, s.earlier, yearShift.get(year));
        s.earlier.unshift(old);
        if (year >= o.first) s.tests.push({ year, grade, old, met: meets(old, grade, year) });
        if (meets(old, grade, year) || (year < o.last && random() < 0.09)) break;
      }
      students.push(s);
    }

  // In each path all students share the coming years, so `totals` is the true distribution of next spring's exits.
  const totals = Array(o.paths).fill(0);
  const coming = totals.map(() => [0, 1, 2].map(() => o.yearSd * normal()));
  const isCurrent = (test) => test?.year === o.last && test.grade < 12 && !test.met;
  const truth = students
    .filter(({ tests }) => isCurrent(tests.at(-1)))
    .map((student) => {
      const grade = student.tests.at(-1).grade + 1;
      const exits = [0, 0, 0].slice(0, 13 - grade);
      const nextScores = new Int16Array(o.paths);
      for (let path = 0; path < o.paths; path++)
        for (let k = 0, { earlier } = student; k < exits.length; k++) {
          earlier = [nextScore(student, grade + k, earlier, coming[path][k]), earlier[0]];
          if (k === 0) nextScores[path] = earlier[0];
          if (!meets(earlier[0], grade + k, o.last + 1 + k)) continue;
          exits[k]++;
          totals[path] += k === 0;
          break;
        }
      const chances = exits.map((_, k) => exits.slice(0, k + 1).reduce((a, b) => a + b) / o.paths);
      return { student, grade, chances, nextScores };
    });
  return { o, students: students.filter(({ tests }) => tests.length > 0), truth, totals };
}

const HEADER =
  "School Name,Student Last Name,Student First Name,State Student ID,Grade,Date First Enrolled US School,Proficiency Level - Overall,Scale Score - Overall,Test Completion Date";

/** A file for each spring, as the vendor exports it. */
export function filesOf({ o, students }, first = o.first) {
  return Array.from({ length: o.last + 1 - first }, (_, k) => first + k).map((year) => {
    const lines = students.flatMap(({ id, school, entry, tests }) =>
      tests
        .filter((test) => test.year === year)
        .map(({ grade, old }) => {
          const { score, level } = resultOf(old, grade, year);
          const who = [`School ${school + 1}`, `Student${Number(id)}`, "Test", id];
          return [...who, grade, `08/20/${entry - 1}`, level.toFixed(1), score, `02/10/${year}`].join(",");
        }),
    );
    return { name: `ACCESS_${year}.csv`, bytes: new TextEncoder().encode([HEADER, ...lines].join("\n")) };
  });
}
