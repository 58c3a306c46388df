import { gradeLabel } from "../../cohort/cohort.ts";
import { type Cuts, describeBracket } from "../../cohort/cuts.ts";
import { writeCsv } from "../formats/write-csv.ts";
import { LEVELS } from "./cuts-table.ts";

/** A cuts file. A cut that was estimated has its bracket in the note. */
export function cutsCsv(cuts: Cuts): string {
  if (cuts.kind === "score") {
    const { byGrade, secondByGrade, brackets, source } = cuts;
    const rows = [...byGrade].map(([grade, cut]) => {
      const bracket = brackets?.get(grade);
      const second = secondByGrade ? [secondByGrade.get(grade) ?? null] : [];
      return [
        gradeLabel(grade),
        cut,
        ...second,
        source,
        bracket ? `Estimated: ${describeBracket(bracket)}` : null,
      ];
    });
    return writeCsv(["grade", "cut", ...(secondByGrade ? ["cut2"] : []), "source", "note"], rows);
  }
  const rows = cuts.rows.map(({ grade, domain, lowestScores, source, brackets = [] }) => {
    const spans = brackets.flatMap((bracket, at) =>
      bracket ? `level ${at + 2} ${describeBracket(bracket)}` : [],
    );
    return [
      gradeLabel(grade),
      domain,
      ...lowestScores,
      source,
      spans.length > 0 ? `Estimated: ${spans.join("; ")}` : null,
    ];
  });
  return writeCsv(["grade", "domain", ...LEVELS, "source", "note"], rows);
}
