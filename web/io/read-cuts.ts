import { type Complaint, PRE_KINDERGARTEN, parseGrade } from "./cells.ts";
import { DOMAINS, gradeLabel } from "./cohort.ts";
import { knownHeaders } from "./columns.ts";
import { readCsvTable } from "./csv-table.ts";
import type { Cuts, DomainCuts, LevelCuts, ScoreCuts } from "./cuts.ts";
import { CUTS_HEADERS, type CutsRow, findCutsColumns, LEVELS, readCutsRows } from "./cuts-table.ts";
import type { InputFile } from "./input-file.ts";
import { mapColumns } from "./mapping.ts";
import { InputError } from "./problem.ts";
import { ProblemList } from "./problem-list.ts";
import { quote } from "./wording.ts";

/** Reads `grade,cut` or `grade,domain,level2,level3,level4,level5`. Bad input throws an `InputError`. */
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
  for (const row of rows) {
    const cut = row.number("cut");
    for (const grade of gradesOf(row)) {
      if (cut === null) continue;
      if (byGrade.has(grade) && byGrade.get(grade) !== cut) row.complain("grade", repeated(grade, "cut"));
      byGrade.set(grade, cut);
    }
  }
  return {
    kind: "score",
    source: [...new Set(rows.map((row) => row.source))].sort().join("; "),
    byGrade: new Map([...byGrade].sort(([a], [b]) => a - b)),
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

/** One grade, or a range such as K-2 or 9-12. */
function gradesOf(row: CutsRow): number[] {
  const text = row.text("grade");
  const ends = text
    .replace(/^grades/i, "")
    .split(/[-–—]|to/i)
    .map(parseGrade);
  const [first, last = first] = ends;
  if (ends.length <= 2 && typeof first === "number" && typeof last === "number") {
    if (first !== PRE_KINDERGARTEN && first <= last) {
      return Array.from({ length: last - first + 1 }, (_, step) => first + step);
    }
  }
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

function levelsOf(row: CutsRow): LevelCuts["lowestScores"] | null {
  const [two, three, four, five] = LEVELS.map((level) => row.number(level));
  if (two === null || three === null || four === null || five === null) return null;
  const scores: LevelCuts["lowestScores"] = [two, three, four, five];
  const odd = scores.findIndex((score) => score < 100 || score > 999);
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
