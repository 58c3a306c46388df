// Which of the user's column choices hold for a table. One made for other headers must not get in its way.

import { DOMAINS } from "../../cohort/cohort.ts";
import { findColumns } from "../formats/table.ts";
import { type ColumnChoices, type ReadOptions, ROSTER_ROLES } from "./columns.ts";
import { headerSetOf, stemsOf } from "./header-sets.ts";
import type { Layout } from "./layouts/layout.ts";

const NEEDED: string[] = ["student", "grade", "score", ...DOMAINS];
// These may be chosen for a roster, so that results lack them says nothing.
const OF_ROSTERS = ["entry", "exit_date", ...ROSTER_ROLES];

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
