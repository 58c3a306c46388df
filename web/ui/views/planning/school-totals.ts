import { useMemo } from "preact/hooks";
import { type ExitTable, expectedExitsIn } from "../../../analysis/expected-exits.ts";
import { compareNames } from "../../../analysis/name-order.ts";
import type { ExpectedExits } from "../../../analysis/results.ts";

/** Each school's expected exits over all its grades, by name. */
export function useSchoolTotals(table: ExitTable | null): ExpectedExits[] {
  return useMemo(
    () =>
      expectedExitsIn(table, ({ school, grade }) => school !== null && grade === null).sort((a, b) =>
        compareNames(a.school ?? "", b.school ?? ""),
      ),
    [table],
  );
}
