import { distinctSorted } from "../../base/arrays.ts";
import { type Cut, describeBracket, sourcesOf } from "../../standards/cuts.ts";
import { gradeLabel } from "../../standards/grades.ts";
import type { CutPeriod } from "../../standards/periods.ts";
import { scaleAt } from "../../standards/scales.ts";
import { judgedMeasuresOf, type Standard } from "../../standards/standard.ts";
import { type Cell, writeCsv } from "../formats/write-csv.ts";

const ASKS_MORE = "The exit rule has further conditions, which a cuts file cannot hold";

/** A cuts file. A cut that was estimated has its bracket in the note. A row is written again only where it, or the scale, changes. */
export function cutsTable(standard: Standard, periods: CutPeriod[]): { header: string[]; rows: Cell[][] } {
  const all = periods.flatMap(({ cuts }) => cuts);
  const measures = judgedMeasuresOf(standard);
  const levels = distinctSorted(all.flatMap(({ of, level }) => (of !== "score" && level) || []));
  const exits = all.some(({ of }) => of === "score2") ? ["score", "score2"] : ["score"];
  const asksMore = standard.rule?.routes.some(({ conditions }) =>
    conditions.some(({ of }) => of.some((name) => !measures.includes(name))),
  );
  const rowOf = (cuts: Cut[]): Cell[] => {
    const spans = cuts.flatMap(({ bracket, level }) =>
      bracket ? `${levels.length > 0 ? `level ${level} ` : ""}${describeBracket(bracket)}` : [],
    );
    const scores =
      levels.length > 0
        ? [cuts[0].of, ...levels.map((level) => cuts.find((cut) => cut.level === level)?.score ?? null)]
        : exits.map((of) => cuts.find((cut) => cut.of === of)?.score ?? null);
    const note = [spans.length > 0 && `Estimated: ${spans.join("; ")}`, asksMore && ASKS_MORE]
      .filter(Boolean)
      .join(". ");
    return [gradeLabel(cuts[0].grade), ...scores, sourcesOf(cuts).join("; "), note || null];
  };
  const tables = periods.map(({ cuts }) => {
    const byRow = new Map<string, Cut[]>();
    for (const cut of cuts) {
      const key = String([cut.grade, levels.length > 0 && cut.of]);
      byRow.set(key, [...(byRow.get(key) ?? []), cut]);
    }
    return [...byRow.values()].filter(({ length }) => length >= levels.length).map(rowOf);
  });
  const rows = periods.flatMap(({ from, spring }, at) => {
    const isSameScale = at > 0 && scaleAt(standard, spring) === scaleAt(standard, periods[at - 1].spring);
    const before = new Set(isSameScale ? tables[at - 1].map(String) : []);
    const changed = tables[at].filter((row) => !before.has(String(row)));
    return periods.length > 1 ? changed.map((row) => [...row, (at > 0 && from) || null]) : changed;
  });
  const columns =
    levels.length > 0
      ? ["domain", ...levels.map((level) => `level${level}`)]
      : ["cut", "cut2"].slice(0, exits.length);
  return { header: ["grade", ...columns, "source", "note", ...(periods.length > 1 ? ["from"] : [])], rows };
}

export function cutsCsv(standard: Standard, periods: CutPeriod[]): string {
  const { header, rows } = cutsTable(standard, periods);
  return writeCsv(header, rows);
}
