import type { RuleComparison } from "../analysis/results.ts";
import { gradeLabel } from "./cohort.ts";
import { PARTICULARS_HEADER, type Particulars } from "./exports.ts";
import { writeCsv } from "./write-csv.ts";

/** The students who would exit under one rule and not the other. */
export function ruleComparisonCsv({ differing }: RuleComparison, particulars: Particulars): string {
  return writeCsv(
    ["student", "grade", "profile", "exits_under", ...PARTICULARS_HEADER],
    differing.map(({ student, grade, profile, exitsUnder }) => [
      student,
      gradeLabel(grade),
      profile,
      exitsUnder,
      ...particulars(student),
    ]),
  );
}
