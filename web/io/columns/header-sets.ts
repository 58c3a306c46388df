// Choices are remembered for "the files with these headers". The key to them goes into the settings file, so it
// spells out only the headers that Exitcast knows, and has a checksum for the rest.

import { findYear } from "../cells/year-in-text.ts";
import { headerKey } from "../formats/table.ts";
import { USUAL_HEADERS } from "./columns.ts";

const KNOWN = new Set([...Object.values(USUAL_HEADERS).flat(), "teacher"].map(headerKey));
const CHECKSUM = "#";
/** A file with more new columns that Exitcast knows is another kind of file. */
const MOST_NEW = 2;

/** A header's year, and what it is called without it. A bare year heads that year's score. */
export function splitHeader(header: string): { spring: number; stem: string } | null {
  const found = findYear(header);
  if (!found) return null;
  const stem = found.rest.replace(/\(\s*\)/, "").replace(/^[\s_.:-]+|[\s_.:-]+$/g, "");
  return { spring: found.spring, stem: stem || "score" };
}

export function stemsOf(headers: string[]): string[] {
  return headers.map((header) => splitHeader(header)?.stem ?? header);
}

/** The same for files whose headers differ only in order, spelling or years. */
export function headerSetOf(headers: string[]): string {
  return withChecksum([...new Set(stemsOf(headers).map(headerKey))].filter(Boolean).sort().join());
}

/** Exitcast 0.2.0 spelled out every header. */
export function withCurrentKeys<Choice>(remembered: Record<string, Choice>): Record<string, Choice> {
  return Object.fromEntries(Object.entries(remembered).map(([set, choice]) => [withChecksum(set), choice]));
}

function withChecksum(set: string): string {
  if (set.includes(CHECKSUM)) return set;
  let sum = 0;
  for (let at = 0; at < set.length; at++) sum = (Math.imul(sum, 31) + set.charCodeAt(at)) >>> 0;
  return [...set.split(",").filter((key) => KNOWN.has(key)), CHECKSUM + sum.toString(36)].join();
}

/**
 * What was `remembered`, under the keys of the `present` files. A choice whose own files are gone passes to the
 * likest of those that it `suits`, since a system's export gains a column now and then.
 */
export function carriedOver<Choice>(
  remembered: Record<string, Choice> | undefined,
  present: string[],
  suits: (set: string, choice: Choice) => boolean,
): Record<string, Choice> {
  const entries = Object.entries(withCurrentKeys(remembered ?? {}));
  const knownIn = (set: string): string[] => set.split(",").slice(0, -1);
  const carried: Record<string, Choice> = {};
  for (const [set, choice] of entries) if (present.includes(set)) carried[set] = choice;
  for (const [set, choice] of entries.filter(([set]) => !present.includes(set))) {
    const known = knownIn(set);
    const newIn = (other: string): number => knownIn(other).length - known.length;
    const heirs = present.filter(
      (other) =>
        !(other in carried) &&
        known.every((key) => knownIn(other).includes(key)) &&
        newIn(other) <= Math.min(MOST_NEW, known.length) &&
        suits(other, choice),
    );
    const fewest = Math.min(...heirs.map(newIn));
    for (const heir of heirs) if (newIn(heir) === fewest) carried[heir] = choice;
  }
  return carried;
}
