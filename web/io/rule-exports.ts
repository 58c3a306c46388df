import type { RuleComparison } from "../analysis/results.ts";
import { gradeLabel } from "./cohort.ts";
import { PARTICULARS_HEADER, type Particulars } from "./exports.ts";
import { mapped } from "./sequence.ts";
import { csvPieces } from "./write-csv.ts";

/** The students who would exit under one rule and not the other. */
export function ruleComparisonCsv({ differing }: RuleComparison, particulars: Particulars): Iterable<string> {
  return csvPieces(
    ["student", "grade", "profile", "exits_under", ...PARTICULARS_HEADER],
    mapped(differing, ({ student, grade, profile, exitsUnder }) => [
      student,
      gradeLabel(grade),
      profile,
      exitsUnder,
      ...particulars(student),
    ]),
  );
}
