import { distinctSorted } from "../../base/arrays.ts";
import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import type { Cuts, DomainCuts, LevelCuts, ScoreCuts } from "../../cohort/cuts.ts";
import { type Changing, joinPeriods } from "../../cohort/periods.ts";
import { type Complaint, isMissing, parseGradeRange, parseYear } from "../cells/cells.ts";
import { knownHeaders } from "../columns/layouts/recognise.ts";
import { mapColumns } from "../columns/mapping.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { CUTS_HEADERS, type CutsRow, findCutsColumns, LEVELS, readCutsRows } from "./cuts-table.ts";

/** Reads `grade,cut`, with or without `cut2`, or `grade,domain,level2,level3,level4,level5`, and `from` beside either. Bad input throws an `InputError`. */
export function readCuts(file: InputFile): Cuts {
  const problems = new ProblemList();
  const { kind, rows } = readCutsRows(file, problems);
  const cuts = kind === "score" ? toScoreCuts(rows) : toDomainCuts(rows);
  problems.throwIfAny();
  return cuts;
}

/** Whether the header is that of a cuts file, sound or not. A file of students never is. */
export function isCutsFile(file: InputFile): boolean {
  try {
    const { headers } = readCsvTable(file, new Set([...CUTS_HEADERS, ...knownHeaders({})]));
    const columns = findCutsColumns(headers);
    const cohort = mapColumns(headers, {});
    const hasResults = (["student", "score", ...DOMAINS] as const).some((role) => cohort.has(role));
    return !hasResults && columns.has("grade") && (columns.has("cut") || columns.has("level4"));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** What one row says of one grade. `key` is the same for entries that replace each other in a later spring. */
interface Entry<Value> {
  key: number;
  from: number | null;
  value: Value;
}

/** A table for each period, of the latest entries that hold by then, in the order of their keys. */
function inPeriods<Value, Table extends Changing<Table>>(
  entries: Entry<Value>[],
  tableOf: (values: Value[]) => Table,
): Table {
  const sorted = entries.toSorted((a, b) => a.key - b.key || Number(a.from) - Number(b.from));
  const springs = [null, ...distinctSorted(entries.flatMap(({ from }) => from ?? []))];
  return joinPeriods(
    springs.map((from) => {
      const holding = sorted.filter((entry) => Number(entry.from) <= Number(from));
      return { from, table: tableOf([...new Map(holding.map(({ key, value }) => [key, value])).values()]) };
    }),
  );
}

function toScoreCuts(rows: CutsRow[]): ScoreCuts {
  const entries: Entry<{ grade: number; cut: number; second: number | null }>[] = [];
  for (const row of rows) {
    const [grades, from, cut] = [gradesOf(row), springOf(row), row.number("cut")];
    // The youngest grades often take no second test.
    const second = isMissing(row.text("cut2")) ? null : row.number("cut2");
    if (cut === null || from === undefined) continue;
    for (const grade of grades) {
      const earlier = entries.find((entry) => entry.key === grade && entry.from === from)?.value;
      if (!earlier) {
        entries.push({ key: grade, from, value: { grade, cut, second } });
        continue;
      }
      earlier.second ??= second;
      if (earlier.cut !== cut || (second !== null && earlier.second !== second))
        row.complain("grade", repeated(grade, "cut"));
    }
  }
  const source = [...new Set(rows.map((row) => row.source))].sort().join("; ");
  return inPeriods(entries, (values): ScoreCuts => {
    const seconds = values.flatMap(({ grade, second }) =>
      second === null ? [] : [[grade, second] as const],
    );
    return {
      kind: "score",
      source,
      byGrade: new Map(values.map(({ grade, cut }) => [grade, cut])),
      ...(seconds.length > 0 && { secondByGrade: new Map(seconds) }),
    };
  });
}

function toDomainCuts(rows: CutsRow[]): DomainCuts {
  const entries: Entry<LevelCuts>[] = [];
  for (const row of rows) {
    const [grades, from, domain, lowestScores] = [gradesOf(row), springOf(row), domainOf(row), levelsOf(row)];
    if (!domain || !lowestScores || from === undefined) continue;
    for (const grade of grades) {
      const key = grade * DOMAINS.length + DOMAINS.indexOf(domain);
      const earlier = entries.find((entry) => entry.key === key && entry.from === from)?.value;
      if (!earlier) entries.push({ key, from, value: { grade, domain, lowestScores, source: row.source } });
      else if (earlier.lowestScores.join() !== lowestScores.join()) {
        row.complain("grade", repeated(grade, `set of ${domain} cuts`));
      }
    }
  }
  return inPeriods(entries, (values): DomainCuts => ({ kind: "domains", rows: values }));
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

function domainOf(row: CutsRow): LevelCuts["domain"] | undefined {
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

function levelsOf(row: CutsRow): LevelCuts["lowestScores"] | null {
  const [two, three, four, five] = LEVELS.map((level) => row.number(level));
  if (two === null || three === null || four === null || five === null) return null;
  const scores: LevelCuts["lowestScores"] = [two, three, four, five];
  const odd = slippedDigit(scores);
  const fallen = scores.findIndex((score, index) => index > 0 && score <= scores[index - 1]);
  if (odd >= 0) {
    row.complain(LEVELS[odd], {
      message: `${scores[odd]} is not a domain score: those have three digits.`,
      fix: "Write the lowest scale score of the level.",
    });
  } else if (fallen >= 0) {
    row.complain(LEVELS[fallen], {
      message: `${scores[fallen]} is not above the level before it, ${scores[fallen - 1]}.`,
      fix: "Write the lowest score of each level, rising from level 2 to level 5.",
    });
  }
  return scores;
}
