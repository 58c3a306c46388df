import type { VNode } from "preact";
import type { CalibrationGroup, HeldOut } from "../../../analysis/results.ts";
import { gradeLabel } from "../../../io/cohort.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Dots, Line, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { count, percent } from "../../wording/numbers.ts";
import { DIAGONAL } from "./roc-explorer.tsx";

const COMPARISON: Column<CalibrationGroup>[] = [
  { heading: "Forecasts", cell: ({ rows }) => count(rows) },
  { heading: "Expected to exit", cell: ({ forecast }) => percent(forecast) },
  { heading: "Did exit", cell: ({ observed }) => percent(observed) },
];

/** Below this, a gap says more about luck than about the forecasts. */
const FEWEST_TO_JUDGE = 30;

const gap = ({ forecast, observed }: CalibrationGroup): number => Math.abs(forecast - observed);

const dots = (groups: CalibrationGroup[]): Point[] =>
  groups.map(({ forecast, observed }) => [forecast, observed]);

function summarise(large: CalibrationGroup[]): string {
  if (large.length === 0) return "Every group is too small to judge.";
  const worst = large.reduce((widest, group) => (gap(group) > gap(widest) ? group : widest));
  return `Among groups of ${FEWEST_TO_JUDGE} or more, the widest gap is where ${percent(worst.forecast)} of ${count(worst.rows)} were expected to exit, and ${percent(worst.observed)} did.`;
}

export function Calibration({ heldOut: { byChance, byGrade } }: { heldOut: HeldOut }): VNode {
  const large = byChance.filter(({ rows }) => rows >= FEWEST_TO_JUDGE);
  const small = byChance.filter(({ rows }) => rows < FEWEST_TO_JUDGE);
  const summary = summarise(large);
  return (
    <Card title="Do the chances mean what they say?">
      <p class="quiet">
        Of students given a 60% chance, about 60 in 100 should exit. This is called calibration. The nearer
        the dots lie to the diagonal, the better; small groups stray by luck alone.
      </p>
      <div class="columns">
        <figure>
          <Plot
            summary={`Calibration. ${summary}`}
            height={360}
            x={shareAxis("Chance given")}
            y={shareAxis("Share who exited")}
          >
            {(frame) => (
              <>
                <Line frame={frame} kind="guide" data={DIAGONAL} />
                <Dots frame={frame} kind="observed" data={dots(large)} />
                <Dots frame={frame} kind="hollow" data={dots(small)} />
              </>
            )}
          </Plot>
          <Key
            entries={[
              ["observed", "A group of similar forecasts"],
              small.length > 0 && ["hollow", `A group of fewer than ${FEWEST_TO_JUDGE}`],
              ["guide", "Perfect agreement"],
            ]}
          />
          <figcaption>{summary}</figcaption>
        </figure>
        <DataTable<HeldOut["byGrade"][number]>
          caption="Calibration by grade"
          rows={byGrade}
          columns={[{ heading: "Grade", cell: ({ grade }) => gradeLabel(grade) }, ...COMPARISON]}
        />
      </div>
      <Disclosure label="The dots as a table">
        <DataTable<HeldOut["byChance"][number]>
          caption="Calibration by chance"
          rows={byChance}
          columns={[
            { heading: "Chance given", cell: ({ from, to }) => `${percent(from)} to ${percent(to)}` },
            ...COMPARISON,
          ]}
        />
      </Disclosure>
    </Card>
  );
}
