import { indices } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { type Cohort, DOMAINS, hasDomains, ScoreState } from "../../cohort/cohort.ts";
import type { Composite, Cuts } from "../../cohort/cuts.ts";
import { everyStudent, lastRowOf, lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { columnBind } from "../../engine/matrices.ts";
import type { Observed } from "../design/observe.ts";
import { applyRule, ruleOfDomains } from "../rules/exit-rule.ts";
import { domainCutsOr } from "../rules/kinds.ts";
import type { RuleComparison } from "./results.ts";

const NEEDS_DOMAINS = {
  message: "A composite needs a test that is judged by its four domains.",
  fix: "Add the columns listening, reading, speaking and writing. For a test with an overall level, give another exit rule as the what-if.",
};

/** The cuts, with a composite as a what-if for coming springs if there is one. */
export function withComposite(
  cohort: Cohort,
  cuts: Cuts | null,
  composite: Composite | undefined,
): Cuts | null {
  if (!composite) return cuts;
  if (!hasDomains(cohort)) throw new InputError(NEEDS_DOMAINS);
  checkComposite(composite);
  return { ...domainCutsOr(cuts, cohort.standard), composite };
}

function checkComposite({ weights, cut, minimumLevel }: Composite): void {
  const refuse = (message: string, fix: string): never => {
    throw new InputError({ message, fix });
  };
  const values = DOMAINS.map((domain) => weights[domain]);
  if (
    !values.every((weight) => Number.isFinite(weight) && weight >= 0) ||
    values.every((weight) => weight === 0)
  ) {
    refuse(
      "A composite needs a weight of 0 or more for each domain, and one above 0.",
      "Give weights such as 15, 15, 35 and 35.",
    );
  }
  if (!(Math.abs(cut) <= 300)) {
    refuse(
      "A composite's cut is in points from level 4, between -300 and 300.",
      "Give 0 to ask for level 4 on average.",
    );
  }
  if (![1, 2, 3, 4, 5].includes(minimumLevel))
    refuse("The minimum level runs from 1 to 5.", "Give 1 for no minimum.");
}

/** An exempt domain gets the weighted mean of the others, which leaves the composite to them. */
function withExemptFilled({ cohort, scores }: Observed, { weights }: Composite): Float64Array[] {
  const isExempt = (domain: number, row: number) => cohort.scores[domain].states[row] === ScoreState.exempt;
  const meanOfOthers = (row: number): number => {
    const taken = indices(DOMAINS.length).filter((domain) => !isExempt(domain, row));
    const sumOf = (term: (domain: number) => number) =>
      taken.reduce((sum, domain) => sum + weights[DOMAINS[domain]] * term(domain), 0);
    return sumOf((domain) => scores[domain][row]) / sumOf(() => 1);
  };
  return scores.map((column, domain) =>
    column.map((score, row) => (isExempt(domain, row) ? meanOfOthers(row) : score)),
  );
}

/** Who would exit under the profile rule and under a composite, by each student's test in the last year. */
export function compareRules(engine: Engine, observed: Observed, composite: Composite): RuleComparison {
  const { cohort, profiles } = observed;
  if (!profiles) throw new InputError(NEEDS_DOMAINS);
  checkComposite(composite);
  const table = domainCutsOr(observed.cuts, cohort.standard);
  const rule = ruleOfDomains({ ...table, composite });
  const scores = columnBind(withExemptFilled(observed, composite));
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
    if (scores.values.subarray(row * scores.columns, (row + 1) * scores.columns).some(Number.isNaN)) {
      result.undecided++;
      continue;
    }
    const [profileExit, compositeExit] = [byProfile[row] === 1, byComposite[row] === 1];
    result[
      profileExit ? (compositeExit ? "both" : "profileOnly") : compositeExit ? "compositeOnly" : "neither"
    ]++;
    const profile = profiles.levels.map((levels) => levels[row] || "E").join("-");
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
