// How files spell a missing score, a level and a status.

import { ScoreState, STATUSES } from "../../cohort/cohort.ts";
import type { Levels } from "../../standards/test-definition.ts";
import { headerKey } from "../formats/table.ts";
import { isMissing } from "./cells.ts";

const HIGHEST_UNDEFINED_LEVEL = 6.9;
const INVALIDATED = /^(inv|invalid|invalidated)$/i;
const UNDETERMINED = /^(d|nd|x|(performance |proficiency )?not determined|no overall proficiency level)$/i;
const NO_SCORE = /^(insufficient to score|abs|absent|dec|declined|spd|ns|no score|not scored|not tested)$/i;

export function stateOf(text: string): number {
  if (/^(e|(domain )?exempt|exempted)$/i.test(text)) return ScoreState.exempt;
  if (/^(n|not attempted|did not attempt)$/i.test(text)) return ScoreState.notAttempted;
  const isBlank = isMissing(text) || [INVALIDATED, UNDETERMINED, NO_SCORE].some((code) => code.test(text));
  return isBlank ? ScoreState.blank : ScoreState.scored;
}

/** What a level's cell says about the score beside it, if anything. */
export function stateInLevel(text: string): number | null {
  const state = stateOf(text);
  if (state === ScoreState.blank) return INVALIDATED.test(text) ? state : null;
  return state === ScoreState.scored ? null : state;
}

/** NaN where there is no level, and null for text that is not one. */
export function parseLevel(
  text: string,
  { names = [], words = {}, highest, step }: Partial<Levels> = {},
): number | null {
  const key = headerKey(text);
  if (Object.hasOwn(words, key)) return words[key];
  const named = names.findIndex((name) => name && headerKey(name) === key);
  if (named >= 0) return named + 1;
  if (stateOf(text) !== ScoreState.scored) return Number.NaN;
  const digits = /^(?:level|pl|l)?\s*0?([0-9](?:[.,]\d+)?)(?:$|[\s:(-]+\p{L})/iu.exec(text)?.[1];
  if (digits === undefined) return null;
  const level = Number(digits.replace(",", "."));
  if (level > (highest ?? HIGHEST_UNDEFINED_LEVEL) || (step === 1 && !Number.isInteger(level))) return null;
  // Level 0 is a screener's way to give none.
  return level || Number.NaN;
}

// In the order of `STATUSES`. Here a lone E is Emerging, and a lone P could be either of two.
const STATUS_SPELLINGS = [UNDETERMINED, /^(1|e|emerging)$/i, /^(2|progressing)$/i, /^(3|proficient)$/i];

/** An index into `STATUSES`, NaN where there is none, and null for text that is not one. */
export function parseStatus(text: string): number | null {
  if (isMissing(text)) return Number.NaN;
  const word = text.replace(/^level\s*|[.,]0+$/gi, "").replace(/^\d\W+(?=\p{L})/u, "");
  const status = STATUS_SPELLINGS.findIndex((spelling) => spelling.test(word));
  if (status >= 0) return status;
  return stateOf(text) === ScoreState.scored ? null : STATUSES.indexOf("Not determined");
}
