// Brings the JSON of an earlier format to today's. It is checked afterwards, so nothing here may throw.

import { regressionsOfFormat2 } from "./earlier-regressions.ts";
import { standardOfFormat2 } from "./saved-standard.ts";

type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json => typeof value === "object" && value !== null;

/** Format 1 held the joint model alone and one set of cuts, and gave every grade its own coefficient. */
function fromFormat1(saved: Json): Json {
  const termsOf = (terms: unknown) => (isObject(terms) ? { ...terms, pooledGrades: [] } : terms);
  const { model } = saved;
  return {
    ...saved,
    version: 2,
    model: isObject(model)
      ? { ...model, growth: termsOf(model.growth), hazard: termsOf(model.hazard) }
      : model,
    earlierCuts: [],
    combined: null,
    definition: null,
  };
}

/** Format 2 kept the test's definition and its cuts apart, and its regressions had more terms. */
function fromFormat2(saved: Json): Json {
  return { ...saved, version: 3, standard: standardOfFormat2(saved), combined: regressionsOfFormat2(saved) };
}

export function migrate(saved: Json): Json {
  const second = saved.version === 1 ? fromFormat1(saved) : saved;
  return second.version === 2 ? fromFormat2(second) : second;
}
