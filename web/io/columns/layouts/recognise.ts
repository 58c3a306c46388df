import { headerKey, LONGEST_HEADER } from "../../formats/table.ts";
import { type ReadOptions, USUAL_HEADERS } from "../columns.ts";
import { ROSTER_HEADERS } from "../roster-headers.ts";
import type { Layout } from "./layout.ts";
import { LAYOUTS } from "./layouts.ts";
import { STUDENT_SYSTEMS } from "./student-systems.ts";

/** The columns whose key fits a pattern, in which `*` stands for any text. */
export function matchColumns(keys: string[], pattern: string): number[] {
  const pieces = pattern.split("*").map(headerKey);
  const fits = (key: string) =>
    pieces.length === 1
      ? key === pieces[0]
      : // A pattern is compiled only for a key that may fit, which few do.
        key.length < LONGEST_HEADER &&
        pieces.every((piece) => key.includes(piece)) &&
        new RegExp(`^${pieces.join(".*")}$`).test(key);
  return keys.map((key, index) => (fits(key) ? index : -1)).filter((index) => index >= 0);
}

export function recogniseLayout(headers: string[]): Layout | null {
  const keys = headers.map(headerKey);
  const isPresent = (patterns: string) =>
    patterns.split("|").some((one) => matchColumns(keys, one).length > 0);
  return LAYOUTS.find(({ signature }) => signature.every(isPresent)) ?? null;
}

const keysOf = (headers: (string | null | undefined)[]): string[] =>
  headers.map((header) => headerKey(header ?? "")).filter((key) => key !== "");

const BUILT_IN_KEYS = keysOf([
  ...Object.values(USUAL_HEADERS).flat(),
  ...Object.values(ROSTER_HEADERS).flat(),
  ...STUDENT_SYSTEMS.flatMap(({ signatures, companions = [] }) => [signatures, companions].flat(2)),
  ...LAYOUTS.flatMap((layout) => Object.values(layout.columns).flat()),
]);

/** The keys of every header that the reader will look for. */
export function knownHeaders(options: ReadOptions): Set<string> {
  const { columns = {}, savedColumns = {}, columnsByHeaderSet = {}, time, covariates = [] } = options;
  const headers = [
    ...[columns, savedColumns, ...Object.values(columnsByHeaderSet)].flatMap((choices) =>
      Object.values(choices),
    ),
    time,
    ...covariates,
  ];
  return new Set([...BUILT_IN_KEYS, ...keysOf(headers)]);
}
