import type { Forecaster } from "./forecaster.ts";

/** One line on what the chances rest on, for every output that shows them. */
export function describeBasis(forecaster: Forecaster, isSaved: boolean): string {
  const own = isSaved ? "the past years in your district's saved model" : "the past years in your files";
  if (forecaster.kind !== "pooled") return `Chances rest on ${own}.`;
  const { name } = forecaster.reference;
  return forecaster.isAdjusted ? `Chances rest on ${own}, and on ${name}.` : `Chances rest on ${name}.`;
}

export function usesPublishedGrowth(forecaster: Forecaster): boolean {
  return forecaster.kind === "pooled" && forecaster.members.some((one) => one.forecaster.kind === "table");
}
