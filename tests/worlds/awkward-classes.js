// A small simulated district for each kind of test, with this year's roster: exempt and unattempted domains, children who
// missed the last spring, a newcomer, and for WIDA the reset levels of 2027. The first names are made up.
import elpac from "../../web/standards/tests/elpac.json" with { type: "json" };
import { generator, world } from "./district.js";
import { widaDistrict } from "./wida.js";

const DOMAINS = ["listening", "speaking", "reading", "writing"];
const NAMES = "Amina Bao Camila Diego Elif Farid Gloria Hana Ivan Jun Karla Luis Mei Nadia Omar Paola".split(
  " ",
);
const ON_ROSTER = 32;

const csvOf = (rows) =>
  `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
const byDomain = (cellsOf) => Object.assign({}, ...DOMAINS.map(cellsOf));

/** `students` each have an `id`, and `tests` with a year, a grade and the file's cells. */
function withRoster(students, last, more = {}) {
  const current = students.filter(({ tests }) => tests.at(-1)?.year === last && tests.at(-1).grade < 8);
  const every = Math.floor(current.length / ON_ROSTER);
  const listed = current.filter((_, at) => at % every === 0).slice(0, ON_ROSTER);
  const roster = listed.map(({ id, tests }, at) => {
    const latest = tests.at(-1);
    if (at % 8 === 3 && tests.length > 1) tests.pop();
    if (at % 8 === 5 && "speaking" in latest.cells)
      Object.assign(
        latest.cells,
        { speaking: at % 16 === 5 ? "E" : "N" },
        "speaking_level" in latest.cells && { speaking_level: "" },
      );
    return {
      "Student ID": id,
      "Student Name": `${NAMES[at % NAMES.length]} ${at < NAMES.length ? "A" : "B"}.`,
      Grade: latest.grade + 1,
      Teacher: at < NAMES.length ? "Room 4" : "Room 9",
      IEP: at % 5 === 0 ? "Yes" : "No",
    };
  });
  roster.push({
    "Student ID": "9999999",
    "Student Name": "Quang A.",
    Grade: 2,
    Teacher: "Room 4",
    IEP: "No",
  });
  const rows = students.flatMap(({ id, school, tests }) =>
    tests.map(({ year, grade, cells }) => ({
      student: id,
      school: `School ${(school % 3) + 1}`,
      year,
      grade,
      ...cells,
      simulated: 1,
    })),
  );
  return { "tests.csv": csvOf(rows), "roster.csv": csvOf(roster), ...more };
}

export function widaClasses(seed, last = 2027) {
  const { students } = widaDistrict(seed, { state: "MA", first: last - 3, last, entrants: 45 });
  const cellsOf = (results) => ({
    test: "ACCESS",
    score: results.Overall.score,
    level: results.Overall.level,
    ...Object.assign(
      {},
      ...["Listening", "Speaking", "Reading", "Writing", "Literacy"].map((part) => ({
        [part.toLowerCase()]: results[part].score,
        [`${part.toLowerCase()}_level`]: results[part].level,
      })),
    ),
  });
  const tested = students.map(({ id, school, tests }) => ({
    id,
    school,
    tests: tests
      .filter(({ year }) => year <= last)
      .map(({ year, grade, results }) => ({ year, grade, cells: cellsOf(results) })),
  }));
  return withRoster(tested, last);
}

function fromWorld(seed, switches, cellsOf) {
  const { students, cutOf, o } = world(seed, { n: 350, ...switches });
  const tested = students.map(({ id, school, past }) => ({
    id,
    school,
    tests: past.map(({ year, grade, scores }) => ({
      year,
      grade,
      cells: cellsOf(scores, grade, cutOf(grade, 0)),
    })),
  }));
  return { tested, cuts: Array.from({ length: o.top + 1 }, (_, grade) => ({ grade, cut: cutOf(grade, 0) })) };
}

export function elpa21Classes(seed) {
  const { tested, cuts } = fromWorld(seed, { domains: 1 }, (scores) =>
    byDomain((domain, at) => ({ [domain]: scores[at] })),
  );
  const rows = cuts.flatMap(({ grade, cut }) =>
    DOMAINS.map((domain) => ({
      grade,
      domain,
      level2: cut - 70,
      level3: cut - 35,
      level4: cut,
      level5: cut + 35,
    })),
  );
  return withRoster(tested, 2025, { "cuts.csv": csvOf(rows) });
}

export function elpacClasses(seed) {
  const { normal } = generator(seed);
  const { tested } = fromWorld(seed, {}, ([own], grade, cut) => {
    const { cuts } = elpac.cuts[0].rows.find(({ grades }) => grade <= grades[1]);
    const score = Math.round(cuts[2] + 1.6 * (own - cut));
    const levelOf = () => 1 + [-75, -10].filter((from) => score - cuts[2] + 25 * normal() >= from).length;
    return { test: "ELPAC", score, ...byDomain((domain) => ({ [`${domain}_level`]: levelOf() })) };
  });
  return withRoster(tested, 2025);
}

export function oneScoreClasses(seed) {
  const { tested, cuts } = fromWorld(seed, {}, ([score]) => ({ score }));
  return withRoster(tested, 2025, { "cuts.csv": csvOf(cuts) });
}
