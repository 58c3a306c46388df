// Each kind of test as the model's scores and rule, and what later steps need in order not to ask which kind it was.

import { type Cohort, DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { scoresOnCommonScale } from "../../cohort/measures.ts";
import type { Engine } from "../../engine/engine.ts";
import { columnBind } from "../../engine/matrices.ts";
import type { Profiles } from "../../engine/values.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import { statusesOf } from "../../standards/standard.ts";
import { goalLevelOf } from "../../standards/what-if.ts";
import { classifyRows } from "../rules/classify.ts";
import { applyRule, type ExitRule, ruleOfDomains, ruleOfRatings, ruleOfScores } from "../rules/exit-rule.ts";
import { applyFurtherConditions } from "../rules/further-conditions.ts";
import { pointsFromGoalOf } from "../rules/profile-input.ts";
import { fillFromLevels } from "../rules/ratings.ts";
import type { Status } from "../rules/results.ts";
import { withSecondCondition } from "../rules/second-test.ts";

export interface Scoring {
  /**
   * What is modelled. Domains are counted from the grade's latest cut that exits, since their scale differs by grade. An
   * overall score is on the common scale, and is followed by one for the rule's further conditions, if it has any.
   * A second test that is forecast comes last.
   */
  scores: Float64Array[];
  scoreNames: string[];
  /** The overall scores as each spring reported them, before any link. Domains have none. */
  unlinked: Float64Array[];
  /** One number for a test, for summaries and baselines: the first score, or the lowest domain. */
  score: Float64Array;
  scoreLabel: string;
  /** Of `score`, where that is counted from its cut and so has the same one in every grade. */
  scoreCut: 0 | null;
  rule: ExitRule | null;
  /** Per row, where there is a rule: 1, 0 or NaN. */
  metRule: Float64Array | null;
  /** Per row: 1, 0 or NaN. A status that the file gives may differ from `metRule`. */
  proficient: Float64Array | null;
  profiles: Profiles | null;
  /** What the profiles' statuses are called, and those of them that are overall levels, from 1. */
  statuses: Status[];
  ratings: Status[];
}

const SCORINGS: Record<KindName, (engine: Engine, cohort: Cohort) => Scoring> = {
  overall: scoreByOverall,
  profile: scoreByProfile,
  rating: scoreByRating,
};

export function scoreTests(engine: Engine, cohort: Cohort): Scoring {
  return withSecondTest(cohort, SCORINGS[kindOf(cohort.standard).name](engine, cohort));
}

function scoreByOverall(engine: Engine, cohort: Cohort): Scoring {
  const unlinked = cohort.scores.map(({ values }) => values);
  const given = unlinked.with(0, scoresOnCommonScale(cohort));
  const ofGiven = ruleOfScores(cohort);
  const further = applyFurtherConditions(cohort);
  const metRule = ofGiven && applyRule(engine, ofGiven, cohort, columnBind(given));
  further?.met.forEach((met, row) => {
    if (metRule) metRule[row] = met === 0 || metRule[row] === 0 ? 0 : met * metRule[row];
  });
  const scoring: Scoring = {
    scores: given,
    scoreNames: kindOf(cohort.standard).columns.slice(0, given.length),
    unlinked,
    score: given[0],
    scoreLabel: cohort.test.scale ? `Score, on the scale ${cohort.test.scale}` : "Score",
    scoreCut: null,
    rule: ofGiven,
    metRule,
    proficient: metRule,
    profiles: null,
    statuses: [],
    ratings: [],
  };
  if (!further?.scores) return scoring;
  return {
    ...scoring,
    scores: [...given, further.scores],
    scoreNames: [...scoring.scoreNames, further.parts.length === 1 ? further.parts[0] : "other_conditions"],
    rule: ruleOfScores(cohort, further.cutAt),
  };
}

function scoreDomains(engine: Engine, cohort: Cohort) {
  const [profiles, statuses] = [classifyRows(engine, cohort), statusesOf(cohort.standard)];
  return {
    scores: pointsFromGoalOf(cohort),
    scoreNames: [...DOMAINS],
    unlinked: [],
    scoreLabel: `Points from level ${goalLevelOf(cohort.standard)} in the lowest domain`,
    scoreCut: 0 as const,
    proficient: new Float64Array(profiles.status).map((status) =>
      status > 0 ? Number(status === statuses.length - 1) : Number.NaN,
    ),
    profiles,
    statuses,
  };
}

function scoreByProfile(engine: Engine, cohort: Cohort): Scoring {
  const common = scoreDomains(engine, cohort);
  const rule = ruleOfDomains(cohort);
  const metRule = applyRule(engine, rule, cohort, columnBind(common.scores));
  // Without its grade's cuts a test may still have the highest status, from its reported levels.
  metRule.forEach((met, row) => {
    if (Number.isNaN(met) && common.proficient[row] === 1) metRule[row] = 1;
  });
  return { ...common, score: common.profiles.lowestMargin, rule, metRule, ratings: [] };
}

function scoreByRating(engine: Engine, cohort: Cohort): Scoring {
  const common = scoreDomains(engine, cohort);
  const { scores, profiles, proficient, statuses } = common;
  fillFromLevels(cohort, profiles, scores);
  const score = scores[0].map((_, row) => {
    let lowest = Infinity;
    for (let at = 0; at < scores.length; at++)
      if (cohort.scores[at].states[row] !== ScoreState.exempt) lowest = Math.min(lowest, scores[at][row]);
    return lowest < Infinity ? lowest : Number.NaN;
  });
  return { ...common, score, rule: ruleOfRatings(cohort), metRule: proficient, ratings: statuses.slice(1) };
}

/** `metRule` stays that of the English test, whose results are reported by themselves. */
function withSecondTest({ standard, secondTest, grade }: Cohort, scoring: Scoring): Scoring {
  if (!standard.secondTest || !scoring.rule) return scoring;
  return {
    ...scoring,
    scores: [...scoring.scores, secondTest?.scores ?? new Float64Array(grade.length).fill(Number.NaN)],
    scoreNames: [...scoring.scoreNames, "second_test"],
    rule: withSecondCondition(scoring.rule, standard.secondTest.grades),
  };
}
