// A child may have a row for each school, class and year. This tells which of them hold now.

import { isMissing, parseYear } from "../../cells/cells.ts";
import { readTimes } from "../student-dates.ts";
import type { RosterRows, Tested } from "./rows.ts";
import type { Statuses } from "./statuses.ts";

/** Ordered so that the largest of a child's rows is the one that holds. */
export const RowState = { graduated: 1, left: 2, earlier: 3, open: 4 } as const;

/** A date of leaving from May on, in the roster's own school year, is the end of term, which systems fill in ahead. */
export const END_OF_TERM = 4 / 12;
const END_OF_SUMMER = 8 / 12;

/** A `RowState` per record. */
export function readRowStates(rosters: RosterRows, { enrollment }: Statuses, tested: Tested): Uint8Array {
  const { source, children, childCount } = rosters;
  const exits = readTimes(source, "school_exit");
  const years = source.numbers("year", () => (text) => {
    const spring = isMissing(text) ? null : parseYear(text);
    return typeof spring === "number" ? spring : Number.NaN;
  });
  const states = new Uint8Array(source.size);
  for (const sheet of source.sheets) {
    const latestExit = new Float64Array(childCount);
    let latestYear = 0;
    source.eachKept(
      (record) => {
        latestExit[children[record]] = Math.max(latestExit[children[record]], exits[record] || Infinity);
        latestYear = Math.max(latestYear, years[record] || 0);
      },
      [sheet],
    );
    const spring = (sheet.isEnrollment && termEndingIn(latestExit)) || springAfter(tested, exits);
    const stateOf = (record: number): number => {
      const status = enrollment[record];
      if (status === "left" || status === "graduated") return RowState[status];
      // A row that has ended is closed by the child's later one, whatever the status beside it.
      const isOver = exits[record] < spring + END_OF_TERM;
      if (isOver && (status !== "enrolled" || exits[record] < latestExit[children[record]]))
        return RowState.left;
      return years[record] < latestYear ? RowState.earlier : RowState.open;
    };
    source.eachKept(
      (record) => {
        states[record] = stateOf(record);
      },
      [sheet],
    );
  }
  return states;
}

/** The year in whose early summer most children's last rows end, if there is one. */
function termEndingIn(latestExit: Float64Array): number | null {
  const exits = latestExit.filter((exit) => exit > 0).sort();
  const year = Math.floor(exits[exits.length >> 1]);
  const ending = exits.filter((exit) => exit >= year + END_OF_TERM && exit < year + END_OF_SUMMER);
  return 2 * ending.length > exits.length ? year : null;
}

function springAfter({ newestSpring }: Tested, exits: Float64Array): number {
  if (newestSpring !== null) return newestSpring + 1;
  return Math.round(exits.reduce((latest, exit) => Math.max(latest, exit || 0), 0) - 1 / 24);
}
