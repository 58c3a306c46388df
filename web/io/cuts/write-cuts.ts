import { gradeLabel } from "../../cohort/cohort.ts";
import {
  type Cuts,
  type DomainCuts,
  describeBracket,
  requirementIn,
  type ScoreCuts,
} from "../../cohort/cuts.ts";
import { periodsOf } from "../../cohort/periods.ts";
import { isOnOverall } from "../../standards/requirement.ts";
import { type Cell, writeCsv } from "../formats/write-csv.ts";
import { LEVELS } from "./cuts-table.ts";

/** A cuts file. A cut that was estimated has its bracket in the note. A row is written again only where it changes. */
export function cutsCsv(cuts: Cuts): string {
  const periods = periodsOf<Cuts>(cuts);
  const hasSecond = periods.some(({ table }) => table.kind === "score" && table.secondByGrade);
  const asksMore =
    requirementIn(cuts)?.routes.some(({ conditions }) => !conditions.every(isOnOverall)) ?? false;
  const tables = periods.map(({ table }) =>
    table.kind === "score" ? scoreRows(table, hasSecond, asksMore) : domainRows(table),
  );
  const rows = periods.flatMap(({ from }, period) => {
    const before = new Set(tables[period - 1]?.map(String));
    return tables[period]
      .filter((row) => !before.has(String(row)))
      .map((row) => (cuts.change ? [...row, from] : row));
  });
  const columns = cuts.kind === "score" ? ["cut", ...(hasSecond ? ["cut2"] : [])] : ["domain", ...LEVELS];
  return writeCsv(["grade", ...columns, "source", "note", ...(cuts.change ? ["from"] : [])], rows);
}

function scoreRows(
  { byGrade, secondByGrade, brackets, source }: ScoreCuts,
  hasSecond: boolean,
  asksMore: boolean,
): Cell[][] {
  return [...byGrade].map(([grade, cut]) => {
    const bracket = brackets?.get(grade);
    const second = hasSecond ? [secondByGrade?.get(grade) ?? null] : [];
    return [
      gradeLabel(grade),
      cut,
      ...second,
      source,
      [
        bracket && `Estimated: ${describeBracket(bracket)}`,
        asksMore && "The exit rule has further conditions, which a cuts file cannot hold",
      ]
        .filter(Boolean)
        .join(". ") || null,
    ];
  });
}

function domainRows({ rows }: DomainCuts): Cell[][] {
  return rows.map(({ grade, domain, lowestScores, source, brackets = [] }) => {
    const spans = brackets.flatMap((bracket, at) =>
      bracket ? `level ${at + 2} ${describeBracket(bracket)}` : [],
    );
    const note = spans.length > 0 ? `Estimated: ${spans.join("; ")}` : null;
    return [gradeLabel(grade), domain, ...lowestScores, source, note];
  });
}
