import { useMemo } from "preact/hooks";
import { type ExitTable, expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { ExpectedExits } from "../../../analysis/forecast/results.ts";
import { compareNames } from "../../../base/name-order.ts";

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
