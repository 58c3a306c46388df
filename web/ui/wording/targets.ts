import type { Report } from "../../analysis/planning/results.ts";
import type { StudentSummary } from "../../analysis/students/student-table.ts";
import { GIVEN_TARGETS } from "../../analysis/targets/rules.ts";

export function hasTarget({ target }: StudentSummary): boolean {
  return target !== null && (target.level !== null || target.score !== null);
}

export function targetRuleSentence({ students: { targets } }: Report): string | null {
  if (!targets) return null;
  const { rule, description, isChosen } = targets.about;
  // A file may be named after a child, and this goes on printed pages.
  return `Targets are ${rule === GIVEN_TARGETS ? "from your file of targets" : description}.${isChosen ? "" : " Unconfirmed: your state's rule may differ."}`;
}
