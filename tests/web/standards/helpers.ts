import { indices } from "../../../web/base/arrays.ts";
import { DEFAULT_TEST } from "../../../web/standards/known-tests.ts";
import { ladderOf } from "../../../web/standards/ladders.ts";
import { DOMAINS } from "../../../web/standards/test-definition.ts";

/** ELPA21's published cuts, a row for each grade and domain that has them. */
export const BUILT_IN_ROWS = indices(13).flatMap((grade) =>
  DOMAINS.flatMap((domain) => {
    const ladder = ladderOf(DEFAULT_TEST, domain, grade, null);
    return ladder ? { grade, domain, lowestScores: ladder.cuts.slice(1), source: ladder.sources[0] } : [];
  }),
);
