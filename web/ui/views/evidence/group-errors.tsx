import type { VNode } from "preact";
import { groupName } from "../../../analysis/evidence/presentation.ts";
import type { Horizon } from "../../../analysis/evidence/results.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { TOO_FEW, withInterval } from "../../wording/evidence.ts";
import { shownGroup } from "../../wording/names.ts";
import { count, NONE, percent } from "../../wording/numbers.ts";

export function GroupErrors({ horizon: { byGroup } }: { horizon: Horizon }): VNode {
  const rows = byGroup.flatMap(({ column, groups }) =>
    groups.map((one) => ({
      ...one,
      name: `${column}:\u00a0${shownGroup(
        groupName(
          column,
          one.group,
          groups.map(({ group }) => group),
        ),
        one.calibration?.rows ?? null,
      )}`,
    })),
  );
  return (
    <Card title="Are the errors alike for every group?">
      {rows.length === 0 ? (
        <p>Add a column for sex, race, income, disability or home language to check this.</p>
      ) : (
        <>
          <p class="quiet">
            Where "expected" lies outside the interval of "did exit", forecasts run high or low for that
            group. A group with fewer exits will have more of them missed even when its chances are right.
            Intervals hold 90%.
          </p>
          <DataTable
            caption="Errors by group"
            rows={rows}
            columns={[
              { heading: "Group", cell: ({ name }) => name },
              {
                heading: "Forecasts",
                cell: ({ calibration }) => (calibration ? count(calibration.rows) : TOO_FEW),
              },
              { heading: "Exitcast right", cell: ({ right }) => (right ? percent(right.model) : NONE) },
              {
                heading: "Simple method right",
                cell: ({ right }) => (right ? percent(right.baseline) : NONE),
              },
              {
                heading: '"Nobody exits" right',
                cell: ({ right }) => (right ? percent(right.nobodyExits) : NONE),
              },
              {
                heading: "Expected to exit",
                cell: ({ calibration }) => (calibration ? percent(calibration.forecast) : NONE),
              },
              {
                heading: "Did exit",
                cell: ({ calibration }) => withInterval(calibration?.observed, percent),
              },
              { heading: "Exits missed", cell: ({ missedExits }) => withInterval(missedExits, percent) },
              { heading: "Stays called exits", cell: ({ falseHopes }) => withInterval(falseHopes, percent) },
            ]}
          />
        </>
      )}
    </Card>
  );
}
