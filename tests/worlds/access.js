// Simulates a K-12 WIDA ACCESS district that is unlike district.js and wida.js. Seeded.
// Proficiency is a random walk that closes a share of the gap to the student's own ceiling each year ("lower is faster"), not a
// curve with fixed effects. Forms change at grades 1, 2, 4, 6 and 9. Listening and reading have ceilings, speaking and writing
// are coarse, kindergarten is capped and twice as spread out. Overall is the weighted mean, and is missing if a domain is.
// Students move in and out, and change school at grades 6 and 9. Nobody is tested in 2020, and few in 2021.
// Switches: n=1200 students in the files   first=2022 last=2026   state=IL (4.8), GA (5.0), VA (4.4) or MA (4.2, literacy 3.9)
//   mobility=0.15   absent=0.04 missed springs   partial=0.03 tests without one domain   thin=0.6 tested in 2021
//   year=2 form=2 schoolyear=2   SDs, in points, of what a spring, a form in a spring, and a school in a spring have in common
//   beginners=0.7 of those who arrive after kindergarten   iep=0.14   elementary=6 schools   dates=0 leaves out entry dates
//   shift=0 points added to every student's ceiling   pace=0.3 share of the gap closed in a year
// Published: the weights, clusters, overall cuts, concordance and kindergarten's top of 333. The other constants are
// invented. Domain cuts are the overall's plus an invented offset.
import { generator } from "./district.js";
import { levelOf, NEW_LEVELS, OLD_LEVELS, toOld } from "./wida.js";

const USUAL = {
  n: 1200,
  first: 2022,
  last: 2026,
  state: "IL",
  mobility: 0.15,
  absent: 0.04,
  partial: 0.03,
  thin: 0.6,
  year: 2,
  form: 2,
  schoolyear: 2,
  beginners: 0.7,
  iep: 0.14,
  elementary: 6,
  dates: 1,
  shift: 0,
  pace: 0.3,
};
const RULES = {
  IL: { Overall: 4.8 },
  GA: { Overall: 5 },
  VA: { Overall: 4.4 },
  MA: { Overall: 4.2, Literacy: 3.9 },
};
// By grade: its cluster, and where proficiency is heading.
const CLUSTER = [0, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5];
const CEILING = [0, 368, 380, 390, 398, 404, 408, 412, 414, 414, 415, 415, 411];
// The points that a cluster's form adds.
const FORM = [0, 0, 2, 14, -12, -2];
// `offset` and `cuts` are less the overall's, `own` and `noise` are SDs of students and tests, and `top` is by cluster.
const DOMAINS = {
  Listening: {
    weight: 0.15,
    offset: 38,
    cuts: -12,
    own: 18,
    noise: 28,
    step: 1,
    top: [363, 404, 420, 480, 480, 500],
  },
  Reading: {
    weight: 0.35,
    offset: 4,
    cuts: -2,
    own: 11,
    noise: 17,
    step: 1,
    top: [290, 385, 400, 425, 440, 455],
  },
  Speaking: {
    weight: 0.15,
    offset: -36,
    cuts: -8,
    own: 22,
    noise: 26,
    step: 16,
    top: [392, 400, 420, 440, 460, 470],
  },
  Writing: {
    weight: 0.35,
    offset: -5,
    cuts: 10,
    own: 10,
    noise: 17,
    step: 11,
    top: [339, 400, 420, 440, 450, 470],
  },
};
const NAMES = Object.keys(DOMAINS);
const PARTS = [...NAMES, "Literacy", "Overall"];

/** The concordance is flat at its ends, and a score beyond it keeps its distance. */
function toNew(old, grade) {
  const scores = Array.from({ length: 501 }, (_, at) => 100 + at);
  const giving = (wanted) => scores.filter((score) => toOld(score, grade) === wanted);
  const top = toOld(600, grade);
  if (old > top) return { score: Math.min(600, giving(top)[0] + old - top), back: old };
  const same = giving(old);
  const score =
    (same.length > 6 ? same.at(old > 250 ? 0 : -1) : same[same.length >> 1]) ??
    scores.find((one) => toOld(one, grade) >= old);
  return { score, back: toOld(score, grade) };
}

const known = new Map();

/** What that spring's file says of a score on the old scale. */
export function reported(part, old, grade, year) {
  const key = ((PARTS.indexOf(part) * 13 + grade) * 3 + Math.min(2, Math.max(0, year - 2025))) * 1000 + old;
  if (known.has(key)) return known.get(key);
  const offset = DOMAINS[part]?.cuts ?? (part === "Literacy" ? 4 : 0);
  const { score, back } = year <= 2025 ? { score: old, back: old } : toNew(old, grade);
  const level =
    year <= 2026
      ? levelOf(OLD_LEVELS[grade], Math.max(100, back - offset), Math.ceil)
      : levelOf(NEW_LEVELS[grade], Math.max(100, score - offset), Math.round);
  const highest = grade > 0 ? 6 : ({ Reading: 5, Writing: 4.5 }[part] ?? 6);
  known.set(key, { score, level: Math.min(level, highest) });
  return known.get(key);
}

export function accessDistrict(seed, switches = {}) {
  const o = { ...USUAL, ...switches };
  const past = generator(seed);
  const middles = Math.ceil(o.elementary / 3);
  const schools = o.elementary + middles + 1;
  const schoolOf = (s, grade) =>
    grade < 6 ? s.home : grade < 9 ? o.elementary + (s.home % middles) : schools - 1;
  const schoolName = (k) =>
    k < o.elementary ? `Elementary ${k + 1}` : k < schools - 1 ? `Middle ${k - o.elementary + 1}` : "High";
  const quality = Array.from({ length: schools }, () => 5 * past.normal());
  const drawSpring = ({ normal }) => ({
    all: o.year * normal(),
    form: FORM.map(() => o.form * normal()),
    school: quality.map(() => o.schoolyear * normal()),
  });
  const springs = new Map(Array.from({ length: 40 }, (_, k) => [o.last - k, drawSpring(past)]));
  const conditions = Object.entries(RULES[o.state]);

  function grow(s, theta, grade, year, { normal }) {
    const pace = (s.iep ? 0.85 : 1) * (grade < 6 ? 1 : 0.85) * o.pace;
    const gap = CEILING[grade] + s.aptitude + quality[schoolOf(s, grade)] - theta;
    return theta + pace * gap + (grade === 1 ? 11 : 7) * normal() - (year === 2021 ? 7 : 0);
  }

  function sit(s, theta, grade, year, spring, { random, normal }) {
    const cluster = CLUSTER[grade];
    const shown = grade === 0 ? 228 + 1.9 * (theta - 252) : theta + FORM[cluster];
    const shared = spring.all + spring.form[cluster] + spring.school[schoolOf(s, grade)];
    const centre =
      shown +
      shared +
      (grade === 0 ? 16 : 5) * normal() -
      (grade >= 6 && random() < 0.05 ? 35 * random() : 0);
    const old = {};
    NAMES.forEach((name, j) => {
      const { step, offset, noise, top } = DOMAINS[name];
      // Nothing scorable was said or written.
      const isBlank = step > 1 && random() < (centre < 280 ? 0.1 : 0.012);
      const score = centre + offset + s.own[j] + noise * normal() - (isBlank ? 100 : 0);
      old[name] = Math.max(100, Math.min(top[cluster], step * Math.round(score / step)));
    });
    old.Literacy = Math.round((old.Reading + old.Writing) / 2);
    old.Overall = Math.min(
      grade === 0 ? 333 : 600,
      Math.round(NAMES.reduce((sum, name) => sum + DOMAINS[name].weight * old[name], 0)),
    );
    const met = conditions.every(([part, least]) => reported(part, old[part], grade, year).level >= least);
    return { year, grade, old, met, school: schoolName(schoolOf(s, grade)) };
  }

  // `here` is false while the student is in another district. Students who arrive from one keep their date of entry.
  function life(id, entry) {
    const { random, normal } = past;
    const entryGrade = random() < 0.6 ? 0 : random() < 0.15 ? 9 : 1 + Math.floor(random() * 11);
    const iep = random() < o.iep;
    const talent = normal();
    const s = {
      id,
      entry,
      entryGrade,
      iep,
      home: Math.floor(random() * o.elementary),
      aptitude: o.shift + 19 * talent - 30 * iep,
      own: NAMES.map((name) => DOMAINS[name].own * normal()),
      tests: [],
    };
    let theta =
      entryGrade === 0
        ? 252 + 10 * talent + 22 * normal() - 12 * iep
        : random() < o.beginners
          ? 232 + 7 * entryGrade + 8 * talent + 16 * normal()
          : OLD_LEVELS[entryGrade][2] + 10 * talent + 18 * normal();
    let here = random() < 0.6;
    for (let year = entry, grade = entryGrade; year <= o.last && grade <= 12; year++, grade++) {
      if (year > entry) theta = grow(s, theta, grade, year, past);
      if (year > entry && random() < (here ? o.mobility : 0.8 * o.mobility)) here = !here;
      const test = sit(s, theta, grade, year, springs.get(year), past);
      const taken = year !== 2020 && random() > (year === 2021 ? 1 - o.thin : o.absent);
      if (random() < o.partial) Object.assign(test, { lacks: NAMES[Math.floor(random() * 4)], met: false });
      if (taken && here && year >= o.first) s.tests.push(test);
      if (taken && test.met) break;
      if (year === o.last) Object.assign(s, { theta, grade, isCurrent: taken && here });
    }
    return s;
  }

  const students = [];
  while (students.length < o.n) {
    const entry = o.first - 12 + Math.floor(past.random() * (o.last - o.first + 13));
    const s = life(String(students.length + 1).padStart(7, "0"), entry);
    if (s.tests.length > 0) students.push(s);
  }
  const current = students.filter((s) => s.isCurrent && s.grade < 12);

  /** One way that the coming springs may go: for each current student, their tests until exit if they stay. */
  function future(draw, years = 3) {
    const stream = generator(seed * 100003 + draw + 7);
    const coming = Array.from({ length: years }, () => drawSpring(stream));
    return current.map((s) => {
      const tests = [];
      for (let k = 1, { theta } = s; k <= years && s.grade + k <= 12 && !tests.at(-1)?.met; k++) {
        theta = grow(s, theta, s.grade + k, o.last + k, stream);
        tests.push(sit(s, theta, s.grade + k, o.last + k, coming[k - 1], stream));
      }
      return tests;
    });
  }
  return { o, students, current, future };
}

const HEADER = [
  "State Name Abbreviation",
  "School Name",
  "Student Last Name",
  "Student First Name",
  "State Student ID",
  "Grade",
  "Date First Enrolled US School",
  "IEP Status",
  ...PARTS.map((part) => `Proficiency Level - ${part}`),
  ...PARTS.map((part) => `Scale Score - ${part}`),
  "Test Completion Date",
];

/** A file for each spring, as the vendor exports it. A test `lacks` a domain, and with it the composites that it is in. */
export function filesOf({ o, students }, first = o.first) {
  const lineOf = (s, { lacks, old, grade, year, school }) => {
    const isLacking = (part) =>
      lacks &&
      (part === lacks ||
        part === "Overall" ||
        (part === "Literacy" && ["Reading", "Writing"].includes(lacks)));
    const results = PARTS.map((part) => (isLacking(part) ? null : reported(part, old[part], grade, year)));
    return [
      o.state,
      school,
      `Student${Number(s.id)}`,
      "Test",
      s.id,
      String(grade).padStart(2, "0"),
      o.dates ? `08/20/${s.entry - 1}` : "",
      s.iep ? "Y" : "",
      ...results.map((one) => one?.level.toFixed(1) ?? "NA"),
      ...results.map((one) => one?.score ?? "NA"),
      `02/10/${year}`,
    ].join(",");
  };
  return Array.from({ length: o.last + 1 - first }, (_, k) => first + k).flatMap((year) => {
    const lines = students.flatMap((s) =>
      s.tests.filter((test) => test.year === year).map((test) => lineOf(s, test)),
    );
    return lines.length > 0
      ? {
          name: `ACCESS_${year}.csv`,
          bytes: new TextEncoder().encode([HEADER.join(","), ...lines].join("\n")),
        }
      : [];
  });
}
