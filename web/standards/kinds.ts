// The three kinds of test: judged by an overall score, by a profile of four domains, or by a rating that follows from them.
// Where a later step differs by kind, it keeps a table by `KindName`, so that the compiler finds what a new kind lacks.

import type { Problem } from "../base/problem.ts";
import { listed } from "../base/wording.ts";
import {
  DOMAINS,
  type Domain,
  PARTS,
  type Part,
  type Requirement,
  type ScoreName,
  type TestDefinition,
} from "./test-definition.ts";

export type KindName = "overall" | "profile" | "rating";

export interface Kind {
  name: KindName;
  /** The scores that are modeled, and the domains among them. */
  judged: readonly ScoreName[];
  domains: readonly Domain[];
  /** The names of a cohort's scores: the judged ones, and then any that the files may add. */
  columns: readonly (Domain | "score" | "score2")[];
  /** The scores that are reported beside those. */
  parts: readonly Part[];
  /** The domains whose level is a result even without a score. */
  ratedAlone: readonly Domain[];
  /** What has a level that follows from the others', so that a rule may name it. */
  implied: readonly ScoreName[];
  /** The scores for which a file's four domains cannot stand in. */
  indispensable(test: TestDefinition): ScoreName[];
  /** The exit rule, where it belongs to the test and no state chooses it. */
  ownRule(test: TestDefinition): Requirement | undefined;
  scoresInWords: string;
  /** What to do about a cuts file for another kind, given the levels that each modeled domain has cuts for. */
  cutsFileFix(levels: number[]): string;
  /** These two follow "those whose". */
  proficientInWords(test: TestDefinition): string;
  riseInWords: string;
  /** A level that a rule asks for, where the test has a name of its own for that. */
  levelInWords?(test: Pick<TestDefinition, "levels" | "rating">, level: number): string;
  whyNoComposite(test: TestDefinition): Problem | null;
}

const OVERALL: Kind = {
  name: "overall",
  judged: ["score"],
  domains: [],
  columns: ["score", "score2"],
  parts: PARTS,
  ratedAlone: [],
  implied: [],
  indispensable: ({ overallWeights }) => (overallWeights ? [] : ["score"]),
  ownRule: () => undefined,
  scoresInWords: "one score",
  cutsFileFix: () =>
    "Give cuts with the columns grade and cut, or add the columns listening, reading, speaking and writing.",
  proficientInWords: () => "test meets the exit rule",
  riseInWords: "level rose",
  whyNoComposite: () => ({
    message: "A composite needs a test that is judged by its four domains.",
    fix: "Add the columns listening, reading, speaking and writing. For a test with an overall level, give another exit rule as the what-if.",
  }),
};

const PROFILE: Kind = {
  name: "profile",
  judged: DOMAINS,
  domains: DOMAINS,
  columns: DOMAINS,
  parts: [],
  ratedAlone: [],
  implied: [],
  indispensable: () => [],
  ownRule: ({ rule }) => rule,
  scoresInWords: "four domains",
  cutsFileFix: (levels) =>
    `Give cuts with the columns grade, domain, ${listed(levels.map((level) => `level${level}`))}, or none to use the test's own.`,
  proficientInWords: ({ bands }) => `status is ${bands?.at(-1)?.name}`,
  riseInWords: "levels rose, adding up the domains",
  whyNoComposite: () => null,
};

const RATING: Kind = {
  ...PROFILE,
  name: "rating",
  ratedAlone: DOMAINS,
  implied: ["score"],
  levelInWords: ({ rating, levels }, level) => `a ${rating} of ${levels?.names?.[level - 1] ?? level}`,
  whyNoComposite: ({ name, rating }) => ({
    message: `${name} has a ${rating} of its own.`,
    fix: "Leave out the composite.",
  }),
};

export function kindOf({ judgedBy, rating }: Pick<TestDefinition, "judgedBy" | "rating">): Kind {
  return judgedBy !== "domains" ? OVERALL : rating ? RATING : PROFILE;
}
