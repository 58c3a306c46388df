// Brings the JSON of an earlier format to today's. It is checked afterwards, so nothing here may throw.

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

export function migrate(saved: Json): Json {
  return saved.version === 1 ? fromFormat1(saved) : saved;
}
