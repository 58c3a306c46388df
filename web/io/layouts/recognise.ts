import { type ReadOptions, USUAL_HEADERS } from "../columns.ts";
import { headerKey } from "../table.ts";
import type { Layout } from "./layout.ts";
import { LAYOUTS } from "./layouts.ts";

/** The columns whose key fits a pattern, in which `*` stands for any text. */
export function matchColumns(keys: string[], pattern: string): number[] {
  const pieces = pattern.split("*").map(headerKey);
  const expression = pieces.length > 1 ? new RegExp(`^${pieces.join(".*")}$`) : null;
  const columns: number[] = [];
  keys.forEach((key, index) => {
    if (expression ? key.includes(pieces[1]) && expression.test(key) : key === pieces[0]) columns.push(index);
  });
  return columns;
}

export function recogniseLayout(headers: string[]): Layout | null {
  const keys = headers.map(headerKey);
  const isPresent = (pattern: string) => matchColumns(keys, pattern).length > 0;
  return LAYOUTS.find(({ signature }) => signature.every(isPresent)) ?? null;
}

/** The keys of every header that the reader will look for. */
export function knownHeaders({ columns = {}, time, covariates = [] }: ReadOptions): Set<string> {
  const headers = [
    ...Object.values(USUAL_HEADERS).flat(),
    ...LAYOUTS.flatMap((layout) => Object.values(layout.columns).flat()),
    ...Object.values(columns),
    time,
    ...covariates,
  ];
  return new Set(headers.map((header) => headerKey(header ?? "")).filter((key) => key !== ""));
}
