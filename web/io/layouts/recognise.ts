import { type ReadOptions, USUAL_HEADERS } from "../columns.ts";
import { headerKey } from "../table.ts";
import type { Layout } from "./layout.ts";
import { LAYOUTS } from "./layouts.ts";

/** The columns whose key fits a pattern, in which `*` stands for any text. */
export function matchColumns(keys: string[], pattern: string): number[] {
  const expression = new RegExp(`^${pattern.split("*").map(headerKey).join(".*")}$`, "u");
  return keys.flatMap((key, index) => (expression.test(key) ? [index] : []));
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
