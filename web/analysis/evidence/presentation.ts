// What the page and the command line lay out alike.
import type { ParameterEstimate } from "../fit/results.ts";
import type { ComparedModel, GroupTime } from "./results.ts";

export const ASSOCIATION_CAVEAT =
  "These are associations, not causes: the groups may differ in ways that the file does not show.";

/** A median that lies beyond the longest follow-up is known only to be over it. */
export function medianText({ median, stillClassified }: GroupTime): string {
  if (!median) return "";
  const years = (value: number | null): string => String(value ?? `over ${stillClassified.length}`);
  return `${years(median.estimate)} (${years(median.low)} to ${years(median.high)})`;
}

/** A row for each parameter of any model, in the models' own order. */
export function coefficientRows(
  models: ComparedModel[],
): { name: string; byModel: (ParameterEstimate | undefined)[] }[] {
  const names: string[] = [];
  for (const { fit } of models) {
    let next = 0;
    for (const { name } of fit.parameters) {
      if (!names.includes(name)) names.splice(next, 0, name);
      next = names.indexOf(name) + 1;
    }
  }
  return names.map((name) => ({
    name,
    byModel: models.map(({ fit }) => fit.parameters.find((parameter) => parameter.name === name)),
  }));
}
