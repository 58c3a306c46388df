// A state's own targets: a row per student, and perhaps per spring, with a level, a score or both.

import { Dictionary, NOT_FOUND } from "../../base/dictionary.ts";
import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import { countOf, quote, quoteList } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { type Complaint, checkStudentId, isMissing, isTotal, parseYear } from "../cells/cells.ts";
import { matchIds } from "../cells/ids.ts";
import { USUAL_HEADERS } from "../columns/columns.ts";
import { mapColumns, scoreColumnsOf } from "../columns/mapping.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { cleanCell, headerKey, keptCopy, type Table } from "../formats/table.ts";

const HEADERS = {
  year: ["target year", ...USUAL_HEADERS.year],
  level: ["target level", "target proficiency level", "target pl", "target band", "growth target", "target"],
  score: ["target score", "target scale score", "target ss"],
};
const KNOWN = new Set([USUAL_HEADERS.student, ...Object.values(HEADERS)].flat().map(headerKey));
const LIKE_A_TARGET = /^(p?[\d.,]+[lh]?|proficient)$/i;
const ROWS_SAMPLED = 1_000;

const OF_TARGETS = new Set([...HEADERS.level, ...HEADERS.score].map(headerKey));

/** An entry per row that has a target, for a student who has a test. */
export interface GivenTargets {
  file: string;
  /** That of the levels. */
  header: string | undefined;
  rows: Int32Array;
  student: Int32Array;
  /** 0 for the coming spring. */
  year: Int32Array;
  /** An index into `levels`, or `NOT_FOUND`. */
  level: Int32Array;
  levels: string[];
  score: Float64Array;
  notes: string[];
}

function columnsIn({ headers }: Table) {
  const keys = headers.map(headerKey);
  const find = (names: string[]) => names.map((name) => keys.indexOf(headerKey(name))).find((at) => at >= 0);
  const others = mapColumns(
    headers.map((header, at) => (keys[at].includes("target") ? "" : header)),
    {},
  );
  return {
    student: others.get("student")?.[0],
    year: find(HEADERS.year),
    level: find(HEADERS.level),
    score: find(HEADERS.score),
    hasResults: scoreColumnsOf(others).length > 0,
    isRoster: others.has("entry") || others.has("exit_date") || keys.some((key) => key.includes("teacher")),
  };
}

/** What a file with a column of targets is. Results stay results, and a roster's "target" may be a goal in words. */
export function targetsIn(file: InputFile): "targets" | "targets and roster" | null {
  const [table] = new ProblemList().tryEach([file], () => readCsvTable(file, KNOWN));
  if (!table?.headers.some((header) => OF_TARGETS.has(headerKey(header)))) return null;
  const { student, level, score, hasResults, isRoster } = columnsIn(table);
  if (student === undefined || hasResults) return null;
  if (!isRoster) return "targets";
  let hasTarget = false;
  const look = (cells: string[]): void => {
    hasTarget ||= [level, score].some((at) => LIKE_A_TARGET.test(cleanCell(cells[at ?? -1] ?? "")));
  };
  table.eachRow(look, new ProblemList(), ROWS_SAMPLED);
  return hasTarget ? "targets and roster" : null;
}

/** The scores that the test gives. Where that is not known, those of the files, and as much again on either side. */
function possibleScores({ standard, scores: [{ values }] }: Cohort): [number, number] {
  if (standard.range) return standard.range;
  let [lowest, highest] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  const room = Math.max(highest - lowest, Math.abs(highest) / 2);
  return lowest <= highest ? [Math.floor(lowest - room), Math.ceil(highest + room)] : [-Infinity, Infinity];
}

export function readTargets(file: InputFile, cohort: Cohort): GivenTargets {
  const { studentIds } = cohort;
  const [lowest, highest] = possibleScores(cohort);
  const table = readCsvTable(file, KNOWN);
  const columns = columnsIn(table);
  if (columns.student === undefined || (columns.level ?? columns.score) === undefined) {
    throw new InputError({
      file: file.name,
      row: table.headerRow,
      message: `This is not a file of targets. The headers are ${quoteList(table.headers.filter(Boolean))}.`,
      fix: 'Give it the columns "student", and "target level" or "target score". A column "year" is optional.',
    });
  }
  const [ids, levels] = [new Dictionary(), new Dictionary()];
  const codeIn = (texts: Dictionary, text: string): number =>
    texts.find(text) === NOT_FOUND ? texts.add(keptCopy(text)) : texts.find(text);
  const [rows, id, year, level] = [0, 1, 2, 3].map(() => new Int32Array(table.mostRows));
  const score = new Float64Array(table.mostRows);
  const problems = new ProblemList();
  let count = 0;
  table.eachRow((cells, row) => {
    const [ownId, ownYear, ownLevel, ownScore] = [
      columns.student,
      columns.year,
      columns.level,
      columns.score,
    ].map((at) => {
      const text = cleanCell(cells[at ?? -1] ?? "");
      return isMissing(text) ? "" : text;
    });
    if ((ownLevel === "" && ownScore === "") || isTotal(ownId) || isTotal(cells[0])) return;
    const complain = (at: number | undefined, { message, fix }: Complaint): void =>
      problems.add({ file: file.name, row, column: table.headers[at ?? -1], message, fix });
    const badId = checkStudentId(ownId);
    if (badId) return complain(columns.student, badId);
    const spring = ownYear === "" ? 0 : parseYear(ownYear);
    if (typeof spring !== "number")
      return complain(columns.year, { ...spring, fix: "Write the year of the spring, such as 2027." });
    const points = /^(-?\d+([.,]\d\d?)?|\d,\d{3})$/.test(ownScore)
      ? Number(ownScore.replace(/,(?=\d{3})/, "").replace(",", "."))
      : Number.NaN;
    if (ownScore !== "" && !(points >= lowest && points <= highest)) {
      return complain(columns.score, {
        message: `${quote(ownScore)} is not a score of this test${Number.isNaN(points) ? "" : `, which should be from ${lowest} to ${highest}`}.`,
        fix: 'Write the scale score, or leave the cell empty. A level goes in a column "target level".',
      });
    }
    rows[count] = row;
    id[count] = codeIn(ids, ownId);
    year[count] = spring;
    level[count] = ownLevel === "" ? NOT_FOUND : codeIn(levels, ownLevel);
    score[count++] = points;
  }, problems);
  if (count === 0 && problems.count === 0)
    problems.add({
      file: file.name,
      message: "No row has a target.",
      fix: "Fill them in, or remove the file.",
    });
  problems.throwIfAny();

  const students = matchIds(ids.texts, studentIds);
  const matched = indicesWhere(count, (at) => students[id[at]] !== NOT_FOUND);
  const unknown = ids.texts.filter((_, code) => students[code] === NOT_FOUND);
  if (matched.length === 0) {
    throw new InputError({
      file: file.name,
      message: `No student with a target here has a test in the files, whose ids are like ${quoteList(studentIds.slice(0, 2))}.`,
      fix: "Use the same kind of id in both.",
    });
  }
  return {
    file: file.name,
    header: table.headers[columns.level ?? -1],
    rows: pick(rows, matched),
    student: matched.map((at) => students[id[at]]),
    year: pick(year, matched),
    level: pick(level, matched),
    levels: levels.texts,
    score: pick(score, matched),
    notes:
      unknown.length > 0
        ? [
            `${quote(file.name)} has targets for ${countOf(unknown.length, "student")} with no test in the files, which were not used: ${quoteList(unknown, 3)}.`,
          ]
        : [],
  };
}
