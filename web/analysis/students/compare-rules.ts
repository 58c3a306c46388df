import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { everyStudent, lastRowOf, lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { columnBind } from "../../engine/matrices.ts";
import type { Composite } from "../../standards/what-if.ts";
import { withComposite } from "../../standards/what-if.ts";
import type { Observed } from "../design/observe.ts";
import { applyRule, compositeFor, ruleOfDomains } from "../rules/exit-rule.ts";
import type { RuleComparison } from "./results.ts";

/** Who would exit under the profile rule and under a composite, by each student's test in the last year. */
export function compareRules(engine: Engine, observed: Observed, composite: Composite): RuleComparison {
  const cohort = { ...observed.cohort, standard: withComposite(observed.cohort.standard, composite) };
  const rule = ruleOfDomains(cohort);
  const scores = columnBind(observed.scores.slice(0, cohort.scores.length));
  const lacks = (row: number, domain: number) =>
    Number.isNaN(observed.scores[domain][row]) && cohort.scores[domain].states[row] !== ScoreState.exempt;
  const [byProfile, byComposite] = [rule, rule.whatIf ?? rule].map((one) =>
    applyRule(engine, one, cohort, scores),
  );
  const lastYear = lastYearOf(cohort);
  const result: RuleComparison = {
    both: 0,
    profileOnly: 0,
    compositeOnly: 0,
    neither: 0,
    undecided: 0,
    profiles: [],
    differing: [],
  };
  const lines = new Map<string, RuleComparison["profiles"][number]>();
  for (const student of everyStudent(cohort)) {
    const row = lastRowOf(cohort, student);
    if ((cohort.year?.[row] ?? null) !== lastYear) continue;
    if (DOMAINS.some((_, domain) => lacks(row, domain)) || compositeFor(rule, cohort, row) === -1) {
      result.undecided++;
      continue;
    }
    const [profileExit, compositeExit] = [byProfile[row] === 1, byComposite[row] === 1];
    result[
      profileExit ? (compositeExit ? "both" : "profileOnly") : compositeExit ? "compositeOnly" : "neither"
    ]++;
    const profile = (observed.profiles?.levels ?? []).map((levels) => levels[row] || "E").join("-");
    const line = lines.get(profile) ?? { profile, students: 0, byProfile: 0, byComposite: 0 };
    lines.set(profile, line);
    line.students++;
    line.byProfile += byProfile[row];
    line.byComposite += byComposite[row];
    if (profileExit !== compositeExit) {
      result.differing.push({
        student: cohort.studentIds[student],
        grade: cohort.grade[row],
        profile,
        exitsUnder: profileExit ? "profile" : "composite",
      });
    }
  }
  const disagreement = ({ byProfile: a, byComposite: b }: RuleComparison["profiles"][number]): number =>
    Math.abs(a - b);
  result.profiles = [...lines.values()].sort(
    (a, b) =>
      disagreement(b) - disagreement(a) || b.students - a.students || a.profile.localeCompare(b.profile),
  );
  return result;
}
