import { distinctSorted } from "../../base/arrays.ts";
import { type Cut, describeBracket, sourcesOf } from "../../standards/cuts.ts";
import { gradeLabel } from "../../standards/grades.ts";
import type { CutPeriod } from "../../standards/periods.ts";
import { scaleAt } from "../../standards/scales.ts";
import { judgedMeasuresOf, type Standard } from "../../standards/standard.ts";
import { type Cell, writeCsv } from "../formats/write-csv.ts";

const ASKS_MORE = "The exit rule has further conditions, which a cuts file cannot hold";

/** A file has a row for each grade and domain with its levels, or for each grade with the scores that exit. */
interface Layout {
  columns: string[];
  rowKeyOf(cut: Cut): string;
  /** A row with fewer is left out. */
  cutsInRow: number;
  cellsOf(cuts: Cut[]): Cell[];
  /** To go before its bracket. */
  labelOf(cut: Cut): string;
}

function byDomain(levels: number[]): Layout {
  return {
    columns: ["domain", ...levels.map((level) => `level${level}`)],
    rowKeyOf: ({ grade, of }) => `${grade} ${of}`,
    cutsInRow: levels.length,
    cellsOf: (cuts) => [
      cuts[0].of,
      ...levels.map((level) => cuts.find((cut) => cut.level === level)?.score ?? null),
    ],
    labelOf: ({ level }) => `level ${level} `,
  };
}

function byGrade(all: Cut[]): Layout {
  const exits = all.some(({ of }) => of === "score2") ? ["score", "score2"] : ["score"];
  return {
    columns: ["cut", "cut2"].slice(0, exits.length),
    rowKeyOf: ({ grade }) => `${grade}`,
    cutsInRow: 0,
    cellsOf: (cuts) => exits.map((of) => cuts.find((cut) => cut.of === of)?.score ?? null),
    labelOf: () => "",
  };
}

/** A cuts file. A cut that was estimated has its bracket in the note. A row is written again only where it, or the scale, changes. */
export function cutsTable(standard: Standard, periods: CutPeriod[]): { header: string[]; rows: Cell[][] } {
  const all = periods.flatMap(({ cuts }) => cuts);
  const measures = judgedMeasuresOf(standard);
  const levels = distinctSorted(all.flatMap(({ of, level }) => (of !== "score" && level) || []));
  const { columns, rowKeyOf, cutsInRow, cellsOf, labelOf } =
    levels.length > 0 ? byDomain(levels) : byGrade(all);
  const asksMore = standard.rule?.routes.some(({ conditions }) =>
    conditions.some(({ of }) => of.some((name) => !measures.includes(name))),
  );
  const rowOf = (cuts: Cut[]): Cell[] => {
    const spans = cuts.flatMap((cut) => (cut.bracket ? labelOf(cut) + describeBracket(cut.bracket) : []));
    const note = [spans.length > 0 && `Estimated: ${spans.join("; ")}`, asksMore && ASKS_MORE]
      .filter(Boolean)
      .join(". ");
    return [gradeLabel(cuts[0].grade), ...cellsOf(cuts), sourcesOf(cuts).join("; "), note || null];
  };
  const tables = periods.map(({ cuts }) => {
    const byRow = new Map<string, Cut[]>();
    for (const cut of cuts) {
      const key = rowKeyOf(cut);
      byRow.set(key, [...(byRow.get(key) ?? []), cut]);
    }
    return [...byRow.values()].filter(({ length }) => length >= cutsInRow).map(rowOf);
  });
  const rows = periods.flatMap(({ from, spring }, at) => {
    const isSameScale = at > 0 && scaleAt(standard, spring) === scaleAt(standard, periods[at - 1].spring);
    const before = new Set(isSameScale ? tables[at - 1].map(String) : []);
    const changed = tables[at].filter((row) => !before.has(String(row)));
    return periods.length > 1 ? changed.map((row) => [...row, (at > 0 && from) || null]) : changed;
  });
  return { header: ["grade", ...columns, "source", "note", ...(periods.length > 1 ? ["from"] : [])], rows };
}

export function cutsCsv(standard: Standard, periods: CutPeriod[]): string {
  const { header, rows } = cutsTable(standard, periods);
  return writeCsv(header, rows);
}
