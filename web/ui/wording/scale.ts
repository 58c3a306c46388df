import type { Report } from "../../analysis/results.ts";
import { estimatedScore, score } from "./numbers.ts";

/** How to speak of the modelled score, which for four domains is not one that teachers know. */
export interface ScaleWording {
  axis: string;
  column: string;
  cut: string;
  explanation: string | null;
  observed(value: number): string;
  estimated(value: number): string;
}

function distanceFromLevel4(value: number): string {
  if (value < 0) return `${score(-value)} below level 4 in the furthest domain`;
  return "level 4 or above in every scored domain";
}

export function scaleWording({
  hasDomains,
  scoreLabel,
}: Pick<Report, "hasDomains" | "scoreLabel">): ScaleWording {
  const estimated = (value: number): string => estimatedScore(value, hasDomains);
  if (!hasDomains) {
    return {
      axis: scoreLabel,
      column: scoreLabel,
      cut: "Cut score",
      explanation: null,
      observed: score,
      estimated,
    };
  }
  return {
    axis: "Points from level 4, furthest domain",
    column: "Points from level 4",
    cut: "Level 4",
    explanation:
      "Proficient takes level 4 in every domain, so this chart follows whichever domain is furthest behind each year. At zero or above, all of them have reached level 4.",
    observed: distanceFromLevel4,
    estimated,
  };
}
