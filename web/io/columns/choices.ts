// Which of the user's column choices hold for a table. One made for other headers must not get in its way.

import { DOMAINS } from "../../cohort/cohort.ts";
import { findYear } from "../cells/year-in-text.ts";
import { findColumns, headerKey } from "../formats/table.ts";
import type { ColumnChoices, ReadOptions } from "./columns.ts";
import type { Layout } from "./layouts/layout.ts";

const NEEDED: string[] = ["student", "grade", "score", ...DOMAINS];
// These may be chosen for a roster, so that results lack them says nothing.
const OF_ROSTERS = ["entry", "exit_date"];

/** A header's year, and what it is called without it. A bare year heads that year's score. */
export function splitHeader(header: string): { spring: number; stem: string } | null {
  const found = findYear(header);
  if (!found) return null;
  const stem = found.rest.replace(/\(\s*\)/, "").replace(/^[\s_.:-]+|[\s_.:-]+$/g, "");
  return { spring: found.spring, stem: stem || "score" };
}

function stemsOf(headers: string[]): string[] {
  return headers.map((header) => splitHeader(header)?.stem ?? header);
}

/** The same for files whose headers differ only in order, spelling or years. */
export function headerSetOf(headers: string[]): string {
  return [...new Set(stemsOf(headers).map(headerKey))].filter(Boolean).sort().join();
}

export function choicesFor(headers: string[], layout: Layout | null, options: ReadOptions): ColumnChoices {
  const { savedColumns = {}, columns = {}, columnsByHeaderSet } = options;
  const has = (header: string) => findColumns([...headers, ...stemsOf(headers)], header).length > 0;
  const fits = (choices: ColumnChoices) =>
    Object.entries(choices).every(([role, header]) => !header || OF_ROSTERS.includes(role) || has(header));
  const applicable = (choices: ColumnChoices): ColumnChoices => {
    if (fits(choices)) return choices;
    const holds = ([role, header]: [string, string | null]) =>
      header ? has(header) : !layout && !NEEDED.includes(role);
    return Object.fromEntries(Object.entries(choices).filter(holds));
  };
  return {
    // An export needs no mapping, and a header that it shares with another file may mean something else.
    ...(layout && !fits(savedColumns) ? {} : applicable(savedColumns)),
    ...applicable(columns),
    ...columnsByHeaderSet?.[headerSetOf(headers)],
  };
}
