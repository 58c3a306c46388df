import { resolveStandard } from "../../../../web/analysis/rules/resolve.ts";
import { readModel } from "../../../../web/analysis/saved/read-model.ts";
import { analyseCohort, cohortOf, engine } from "../helpers.ts";

export const modelFrom = (text: string) =>
  readModel({ name: "model.json", bytes: new TextEncoder().encode(text) });

/** The coordinator's analysis, and its model after a trip through a file. */
export function coordinate(rows, given = null, options = {}) {
  const cohort = cohortOf(rows, options);
  const analysis = analyseCohort(engine, resolveStandard(cohort, given).cohort, null, options);
  const text = analysis.saveModel();
  return { analysis, text, saved: modelFrom(text) };
}

/** Every chance and both ends of its range. */
export const figuresOf = (forecasts) =>
  forecasts.flatMap(({ years }) => years.flatMap(({ exitBy }) => Object.values(exitBy)));
