import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { DOMAINS, type Domain, gradeLabel } from "../../cohort/cohort.ts";
import type { Cut } from "../../standards/cuts.ts";
import { type Complaint, isMissing, parseGradeRange, parseYear } from "../cells/cells.ts";
import { knownHeaders } from "../columns/layouts/recognise.ts";
import { mapColumns } from "../columns/mapping.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { CUTS_HEADERS, type CutsRow, findCutsColumns, type LevelColumn, readCutsRows } from "./cuts-table.ts";

/** Reads `grade,cut`, with or without `cut2`, or `grade,domain,level2,level3,level4,level5`, and `from` beside either. Bad input throws an `InputError`. */
export function readCuts(file: InputFile): Cut[] {
  const problems = new ProblemList();
  const { levels, rows } = readCutsRows(file, problems);
  const cuts = new Map<string, Cut>();
  for (const row of rows) {
    const [grades, from, entries] = [
      gradesOf(row),
      springOf(row),
      levels.length > 0 ? levelsIn(row, levels) : exitsIn(row),
    ];
    if (from === undefined) continue;
    for (const grade of grades) {
      const clashing = entries.filter((entry) => {
        const key = String([entry.of, entry.level, grade, from]);
        if (!cuts.has(key)) cuts.set(key, { ...entry, grade, ...(from && { from }), source: row.source });
        return cuts.get(key)?.score !== entry.score;
      });
      if (clashing.length > 0)
        row.complain("grade", repeated(grade, clashing[0].level ? `set of ${clashing[0].of} cuts` : "cut"));
    }
  }
  problems.throwIfAny();
  const all = [...cuts.values()].sort((a, b) => (a.from ?? 0) - (b.from ?? 0) || a.grade - b.grade);
  // A later row without a second test's cut ends the earlier one.
  return all.flatMap((cut) => {
    const { of, grade, from } = cut;
    const endsSecond =
      of === "score" &&
      from &&
      !cuts.has(String(["score2", undefined, grade, from])) &&
      all.some((other) => other.of === "score2");
    return endsSecond ? [cut, { ...cut, of: "score2" as const, score: null }] : cut;
  });
}

/** Whether the header is that of a cuts file, sound or not. A file of students never is. */
export function isCutsFile(file: InputFile): boolean {
  try {
    const { headers } = readCsvTable(file, new Set([...CUTS_HEADERS, ...knownHeaders({})]));
    const columns = findCutsColumns(headers);
    if (!columns.has("grade") || !(columns.has("cut") || columns.has("level4"))) return false;
    const cohort = mapColumns(headers, {});
    return !(["student", "score", ...DOMAINS] as const).some((role) => cohort.has(role));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

type Entry = Pick<Cut, "of" | "level" | "score">;

function exitsIn(row: CutsRow): Entry[] {
  // The youngest grades often take no second test.
  const [score, second] = [row.number("cut"), isMissing(row.text("cut2")) ? null : row.number("cut2")];
  if (score === null) return [];
  return [{ of: "score", score }, ...(second === null ? [] : [{ of: "score2" as const, score: second }])];
}

/** Null for a row that has always held. Undefined after a complaint. */
function springOf(row: CutsRow): number | null | undefined {
  const text = row.text("from");
  const spring = isMissing(text) ? null : parseYear(text);
  if (spring === null || typeof spring === "number") return spring;
  row.complain("from", {
    message: spring.message,
    fix: "Write the first spring for which the row holds, such as 2027 or 2026-27, or leave the cell empty.",
  });
  return undefined;
}

function repeated(grade: number, what: string): Complaint {
  return {
    message: `Grade ${gradeLabel(grade)} already has a different ${what}.`,
    fix: 'Keep one of the rows. If the cut changed, give the first spring of the newer one in a column "from".',
  };
}

function gradesOf(row: CutsRow): number[] {
  const text = row.text("grade");
  const grades = parseGradeRange(text);
  if (grades) return grades;
  row.complain("grade", {
    message: `${quote(text)} is not a grade or a range of grades.`,
    fix: 'Write K, a number from 1 to 12, or a range such as 9-12. If a spreadsheet turns that into a date, write "9 to 12".',
  });
  return [];
}

function domainOf(row: CutsRow): Domain | undefined {
  const text = row.text("domain");
  const domain = DOMAINS.find((name) => [name, name[0]].includes(text.toLowerCase()));
  if (!domain) {
    row.complain("domain", {
      message: `${quote(text)} is not a domain.`,
      fix: `Write one of ${DOMAINS.join(", ")}.`,
    });
  }
  return domain;
}

/** The one cut that lacks the usual three digits and lies far from the rest, or -1. Cuts on another scale pass. */
function slippedDigit(scores: number[]): number {
  const usual = scores.filter((score) => score >= 100 && score <= 999);
  const spanOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
  if (usual.length !== scores.length - 1 || spanOf(scores) < 3 * spanOf(usual)) return -1;
  return scores.findIndex((score) => !usual.includes(score));
}

function levelsIn(row: CutsRow, columns: LevelColumn[]): Entry[] {
  const of = domainOf(row);
  const scores = columns.flatMap((column) => row.number(column) ?? []);
  if (scores.length < columns.length) return [];
  const odd = slippedDigit(scores);
  const fallen = scores.findIndex((score, index) => index > 0 && score <= scores[index - 1]);
  if (odd >= 0) {
    row.complain(columns[odd], {
      message: `${scores[odd]} is not a domain score: those have three digits.`,
      fix: "Write the lowest scale score of the level.",
    });
  } else if (fallen >= 0) {
    row.complain(columns[fallen], {
      message: `${scores[fallen]} is not above the level before it, ${scores[fallen - 1]}.`,
      fix: "Write the lowest score of each level, rising from level 2.",
    });
  }
  return of ? scores.map((score, at) => ({ of, level: at + 2, score })) : [];
}
