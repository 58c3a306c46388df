// A state's files, and what a forecast from them should come to.
import { join } from "node:path";
import { simulateCohort } from "../../web/app/simulate.ts";
import { saveFile } from "../../web/cli/disk.ts";
import type { Engine } from "../../web/engine/engine.ts";
import { type Cell, csvPieces, writeCsv } from "../../web/io/formats/write-csv.ts";
import { scratch } from "./measure.ts";

export interface StateFiles {
  paths: string[];
  tests: number;
  current: number;
  /** Of the current students who are tested in the spring after the files end: the share who exit then. */
  exitShare: number;
}

const STUDENTS_PER_SCHOOL = 100;
/** The study design is one class. These many start a year apart, and the last in the files' last year. */
const CLASSES = 6;
const LAST_YEAR = 2025;
const FIRST_GRADE = 3;
/** The district design's last year is kept back, and with it the students who enter then. */
const DISTRICT_SURPLUS = 1.3;
const SYLLABLES =
  "an bel cor da él fi gar ho is ju ka lo mar nú or pe qui ro san to u val wen xi ya zo".split(" ");

const scrambled = (student: number, salt: number): number => Math.imul(student + salt, 0x9e3779b1) >>> 8;

function nameOf(student: number): string {
  const word = (salt: number, length: number): string => {
    const number = scrambled(student * student, salt);
    const text = Array.from({ length }, (_, at) => SYLLABLES[Math.floor(number / 26 ** at) % 26]).join("");
    return text[0].toUpperCase() + text.slice(1);
  };
  return `${word(1, 3)}, ${word(student, 2)}`;
}

export function writeStateFiles(engine: Engine, students: number, scores: number): StateFiles {
  const isDistrict = scores > 1;
  const { header, rows, cuts } = simulateCohort(engine, {
    design: isDistrict ? "district" : "study",
    exit: "rule",
    students: Math.round(isDistrict ? DISTRICT_SURPLUS * students : students),
    schools: Math.ceil(students / STUDENTS_PER_SCHOOL),
    seed: 1,
  });
  const [year, grade, exited] = ["year", "grade", "exited"].map((name) => header.indexOf(name));
  let lastYear = isDistrict ? 0 : LAST_YEAR;
  if (isDistrict) for (const row of rows) lastYear = Math.max(lastYear, Number(row[year]) - 1);

  const counts = { students: 0, tests: 0, current: 0, followed: 0, exits: 0 };
  function* kept(): Generator<Cell[]> {
    let latest: Cell = null;
    for (const row of rows) {
      const student = Number(String(row[0]).slice(1));
      const spring = isDistrict
        ? Number(row[year])
        : LAST_YEAR - (scrambled(student, 0) % CLASSES) + Number(row[grade]) - FIRST_GRADE;
      if (spring === lastYear + 1 && row[0] === latest) {
        counts.followed++;
        counts.exits += Number(row[exited]);
      }
      if (spring > lastYear) continue;
      if (row[0] !== latest && counts.students++ === students) return;
      latest = row[0];
      counts.tests++;
      if (spring === lastYear && row[exited] !== 1) counts.current++;
      yield [...row, nameOf(student), ...(isDistrict ? [] : [spring])];
    }
  }
  const paths = [join(scratch, `state-${students}-${scores}.csv`)];
  saveFile(paths[0], csvPieces([...header, "name", ...(isDistrict ? [] : ["year"])], kept()));
  if (cuts) {
    paths.push(join(scratch, "state-cuts.csv"));
    saveFile(paths[1], writeCsv(cuts.header, cuts.rows));
  }
  if (counts.students < students) throw new Error(`Only ${counts.students} students were simulated.`);
  return { paths, tests: counts.tests, current: counts.current, exitShare: counts.exits / counts.followed };
}
