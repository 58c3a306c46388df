import type { Report } from "../../analysis/planning/results.ts";
import type { StudentSummary } from "../../analysis/students/student-table.ts";
import type { Target } from "../../analysis/targets/results.ts";
import { GIVEN_TARGETS } from "../../analysis/targets/rules.ts";
import { ofHundred } from "./chances.ts";
import { shownLevel } from "./levels.ts";
import { score } from "./numbers.ts";
import { springName } from "./students.ts";

const PROFILE_BANDS: Record<string, string> = {
  P1: "level 3 in one domain",
  P2: "level 3 in one domain, and 2 in all",
  P3: "level 3 in every domain",
  Proficient: "level 4 in every domain",
};

export function targetLevel({ test }: Report, { level }: Target): string | null {
  return typeof level === "number" ? shownLevel(test, "score", level) : level;
}

/** What it takes, as a phrase. */
export function targetDemand({ level, score: needed }: Target): string | null {
  return needed === null ? (PROFILE_BANDS[String(level)] ?? null) : `score ${score(needed)}`;
}

export function hasTarget({ target }: StudentSummary): boolean {
  return target !== null && (target.level !== null || target.score !== null);
}

/** Null for a student who has no target. */
export function targetSentences(
  report: Report,
  student: StudentSummary,
): { goal: string; rest: string } | null {
  const { target, next } = student;
  if (!target || !hasTarget(student) || next.grade === null) return null;
  const [level, demand] = [targetLevel(report, target), targetDemand(target)];
  const named = level && (typeof target.level === "number" ? `level ${level}` : level);
  const rest = [
    target.chance !== null && `Of 100 students with scores like these, ${ofHundred(target.chance)} meet it.`,
    target.metLast !== null && `Last year's target was ${target.metLast ? "met" : "not met"}.`,
  ];
  return {
    goal: `The target for ${springName({ grade: next.grade, year: next.year })} is ${[named, demand].filter(Boolean).join(": ")}.`,
    rest: rest.filter(Boolean).join(" "),
  };
}

export function targetRuleSentence({ students: { targets } }: Report): string | null {
  if (!targets) return null;
  const { rule, description, isChosen } = targets.about;
  // A file may be named after a child, and this goes on printed pages.
  return `Targets are ${rule === GIVEN_TARGETS ? "from your file of targets" : description}.${isChosen ? "" : " Your state's rule may differ."}`;
}
