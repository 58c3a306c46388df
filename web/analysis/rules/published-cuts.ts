import Papa from "papaparse";
import elpacCuts from "../../../public/elpac-cuts.csv?raw";
import widaCuts from "../../../public/wida-cuts-to-2025.csv?raw";
import { ASSESSMENTS } from "../../cohort/assessments.ts";
import type { TestScale } from "../../cohort/cohort.ts";
import { parseGradeRange } from "../../io/cells/cells.ts";

const TABLES = [
  { name: ASSESSMENTS.elpac.name, scale: "", csv: elpacCuts },
  { name: ASSESSMENTS.wida.name, scale: ASSESSMENTS.wida.scales?.[0].name, csv: widaCuts },
];

export interface PublishedCut {
  score: number;
  source: string;
}

/** The lowest score of a level, by grade. Between two whole levels it is interpolated, and says so. */
export function publishedCuts(
  test: TestScale,
  levelOf: (grade: number) => number,
): Map<number, PublishedCut> {
  const csv = TABLES.find(({ name, scale }) => name === test.name && scale === test.scale)?.csv ?? "";
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  const cuts = new Map<number, PublishedCut>();
  for (const row of data) {
    for (const grade of parseGradeRange(row.grade) ?? []) {
      const level = levelOf(grade);
      const [low, high] = [Math.floor(level), Math.ceil(level)].map((whole) => Number(row[`level${whole}`]));
      // The small amount keeps 4.7 - 4 from rounding a whole score up.
      const score = Math.ceil(low + (level % 1) * (high - low) - 1e-9);
      const source = low === high ? row.source : `${row.source}; interpolated between whole levels`;
      if (!Number.isNaN(score)) cuts.set(grade, { score, source });
    }
  }
  return cuts;
}
