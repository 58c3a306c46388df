// The regressions of format 2, in the terms of today's. Those that have gone are folded into the nearest that remain.

import * as v from "valibot";
import { NO_LEADS } from "../design/class-files.ts";

const numbers = v.array(v.number());

/** Only what changes. The rest is checked afterwards. */
const FORMAT_2 = v.object({
  model: v.object({ growth: v.object({ columns: v.array(v.object({ name: v.string() })) }) }),
  combined: v.looseObject({
    rescaling: v.object({ evenSpread: v.boolean(), lowerTail: v.nullable(v.number()) }),
    transition: v.looseObject({
      byGrowthTerm: v.array(numbers),
      byPast: v.array(v.pipe(numbers, v.length(12))),
      yearShare: v.number(),
      schoolYearShare: v.number(),
    }),
    decision: v.nullable(v.looseObject({ byStanding: numbers, covariance: v.array(numbers) })),
  }),
});

/** The mean of a surprise's part below zero, beyond half of the surprise itself. */
const USUAL_SHORTFALL = -0.12;
/** Stands for what was unsure about the coefficients. */
const USUAL_GRADE_SHARE = 0.01;

/** The two terms for a test whose earlier ones were unseen. No forecast read them. */
const withoutUnseen = <Item>(items: Item[]): Item[] => items.toSpliced(4, 2);

export function regressionsOfFormat2(saved: Record<string, unknown>): unknown {
  if (!v.is(FORMAT_2, saved)) return saved.combined;
  const { rescaling, transition, decision } = saved.combined;
  const firstGrade = saved.model.growth.columns.findIndex(({ name }) => name === "grade[1]");
  const folded = transition.byPast.map((past, score) => {
    const [level, surprise, , shortfall, oneTest, oneTestLevel, ...rest] = past;
    const [otherLevels, otherSurprises, latestOnly, latestOnlyLevel, ...latestTwo] = rest;
    // Most students with one test took it in kindergarten, or are part-way.
    const added = (term: number) =>
      term === 0 ? USUAL_SHORTFALL * shortfall : term === firstGrade ? oneTest : 0;
    return {
      byGrowthTerm: transition.byGrowthTerm[score]?.map((value, term) => value + added(term)),
      byPast: [
        level,
        surprise + shortfall / 2,
        oneTestLevel,
        otherLevels,
        otherSurprises,
        latestOnly + oneTest,
        latestOnlyLevel + oneTestLevel,
        ...latestTwo,
      ],
    };
  });
  return {
    ...saved.combined,
    rescaling: { evenSpread: Number(rescaling.evenSpread), tailBend: 1 / (rescaling.lowerTail ?? Infinity) },
    newcomerOdds: null,
    classLeads: NO_LEADS,
    transition: {
      ...transition,
      byGrowthTerm: folded.map(({ byGrowthTerm }) => byGrowthTerm),
      byPast: folded.map(({ byPast }) => byPast),
      shares: { year: transition.yearShare, grade: USUAL_GRADE_SHARE, school: transition.schoolYearShare },
    },
    decision: decision && {
      ...decision,
      byStanding: withoutUnseen(decision.byStanding),
      covariance: withoutUnseen(decision.covariance).map(withoutUnseen),
    },
  };
}
