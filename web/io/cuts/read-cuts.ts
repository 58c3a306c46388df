import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import type { Cuts, DomainCuts, LevelCuts, ScoreCuts } from "../../cohort/cuts.ts";
import { type Complaint, isMissing, parseGradeRange } from "../cells/cells.ts";
import { knownHeaders } from "../columns/layouts/recognise.ts";
import { mapColumns } from "../columns/mapping.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { CUTS_HEADERS, type CutsRow, findCutsColumns, LEVELS, readCutsRows } from "./cuts-table.ts";

/** Reads `grade,cut`, with or without `cut2`, or `grade,domain,level2,level3,level4,level5`. Bad input throws an `InputError`. */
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

function toScoreCuts(rows: CutsRow[]): ScoreCuts {
  const byGrade = new Map<number, number>();
  const secondByGrade = new Map<number, number>();
  for (const row of rows) {
    const grades = gradesOf(row);
    const enter = (cuts: Map<number, number>, cut: number | null) => {
      if (cut === null) return;
      for (const grade of grades) {
        if (cuts.has(grade) && cuts.get(grade) !== cut) row.complain("grade", repeated(grade, "cut"));
        cuts.set(grade, cut);
      }
    };
    enter(byGrade, row.number("cut"));
    // The youngest grades often take no second test.
    if (!isMissing(row.text("cut2"))) enter(secondByGrade, row.number("cut2"));
  }
  const sorted = (cuts: Map<number, number>) => new Map([...cuts].sort(([a], [b]) => a - b));
  return {
    kind: "score",
    source: [...new Set(rows.map((row) => row.source))].sort().join("; "),
    byGrade: sorted(byGrade),
    ...(secondByGrade.size > 0 && { secondByGrade: sorted(secondByGrade) }),
  };
}

function toDomainCuts(rows: CutsRow[]): DomainCuts {
  const found = new Map<string, LevelCuts>();
  for (const row of rows) {
    const grades = gradesOf(row);
    const domain = domainOf(row);
    const lowestScores = levelsOf(row);
    if (!domain || !lowestScores) continue;
    for (const grade of grades) {
      const key = `${grade} ${domain}`;
      const earlier = found.get(key);
      if (!earlier) found.set(key, { grade, domain, lowestScores, source: row.source });
      else if (earlier.lowestScores.join() !== lowestScores.join()) {
        row.complain("grade", repeated(grade, `set of ${domain} cuts`));
      }
    }
  }
  const order = ({ grade, domain }: LevelCuts) => grade * DOMAINS.length + DOMAINS.indexOf(domain);
  return { kind: "domains", rows: [...found.values()].sort((a, b) => order(a) - order(b)) };
}

function repeated(grade: number, what: string): Complaint {
  return {
    message: `Grade ${gradeLabel(grade)} already has a different ${what}.`,
    fix: "Keep one of the rows.",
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

/** The one cut that lacks ELPA21's three digits and lies far from the rest, or -1. Cuts on another scale pass. */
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
