import { capitalised, countOf } from "../../base/wording.ts";
import type { Range } from "../../engine/values.ts";
import { count, estimatedScore, score } from "./numbers.ts";

/** How to speak of the modelled score, which for four domains is not one that teachers know. */
export interface ScaleWording {
  axis: string;
  column: string;
  cut: string;
  explanation: string | null;
  /** For a table. */
  estimated(value: number): string;
  /** These two are for a sentence. */
  position(value: number): string;
  between(range: Range): string;
}

export function oneScore(label: string, cutsGiven: boolean): ScaleWording {
  const estimated = (value: number): string => estimatedScore(value, false);
  return {
    axis: label,
    column: "Score",
    cut: cutsGiven ? "Cut score" : "Estimated cut score",
    explanation: null,
    estimated,
    position: score,
    between: ({ low, high }) => `between ${estimated(low)} and ${estimated(high)}`,
  };
}

function distance(value: number): string {
  return `${countOf(Math.round(Math.abs(value)), "point")} ${value < 0 ? "below" : "above"}`;
}

export const FOUR_DOMAINS: ScaleWording = {
  axis: "Points from level 4, furthest domain",
  column: "Points from level 4",
  cut: "Level 4",
  explanation:
    "This chart follows whichever domain is furthest behind each year. At zero or above, all of them have reached level 4.",
  estimated: (value) => estimatedScore(value, true),
  position: (value) => (Math.abs(value) < 0.5 ? "just at level 4" : `${distance(value)} level 4`),
  between: ({ low, high }) =>
    high < 0
      ? `between ${count(-high)} and ${distance(low)} level 4`
      : `between ${distance(low)} and ${distance(high)} level 4`,
};

export function scoreTitle(name: string): string {
  return name === "score2" ? "Second score" : capitalised(name);
}
