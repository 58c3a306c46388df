import { useMemo } from "preact/hooks";
import { type ExitTable, expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { ExpectedExits, ExpectedSpring } from "../../../analysis/forecast/results.ts";
import { compareNames } from "../../../base/name-order.ts";

export function springOf({ springs }: ExpectedExits, yearsAhead: number): ExpectedSpring | undefined {
  return springs.find((spring) => spring.yearsAhead === yearsAhead);
}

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
