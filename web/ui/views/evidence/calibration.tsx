import type { VNode } from "preact";
import type { CalibrationGroup, Horizon } from "../../../analysis/evidence/results.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Dots, Line, type Point, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { withInterval } from "../../wording/evidence.ts";
import { count, percent } from "../../wording/numbers.ts";
import { DIAGONAL } from "./roc-explorer.tsx";

const COMPARISON: Column<CalibrationGroup>[] = [
  { heading: "Forecasts", cell: ({ rows }) => count(rows) },
  { heading: "Expected to exit", cell: ({ forecast }) => percent(forecast) },
  { heading: "Did exit (90% interval)", cell: ({ observed }) => withInterval(observed, percent) },
];

/** Below this, a gap says more about luck than about the forecasts. */
const FEWEST_TO_JUDGE = 30;

const gap = ({ forecast, observed }: CalibrationGroup): number => Math.abs(forecast - observed.estimate);

const dots = (groups: CalibrationGroup[]): Point[] =>
  groups.map(({ forecast, observed }) => [forecast, observed.estimate]);

function summarise(large: CalibrationGroup[]): string {
  if (large.length === 0) return "Every group is too small to judge.";
  const worst = large.reduce((widest, group) => (gap(group) > gap(widest) ? group : widest));
  return `Among groups of ${FEWEST_TO_JUDGE} or more, the widest gap is where ${percent(worst.forecast)} of ${count(worst.rows)} were expected to exit, and ${percent(worst.observed.estimate)} did.`;
}

export function Calibration({ heldOut: { byChance, byGrade } }: { heldOut: Horizon }): VNode {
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
                <Whiskers frame={frame} data={large.map(({ forecast, observed }) => [forecast, observed])} />
                <Dots frame={frame} kind="observed" data={dots(large)} />
                <Dots frame={frame} kind="hollow" data={dots(small)} />
              </>
            )}
          </Plot>
          <Key
            entries={[
              ["observed", "Similar forecasts, with a 90% interval"],
              small.length > 0 && ["hollow", `A group of fewer than ${FEWEST_TO_JUDGE}`],
              ["guide", "Perfect agreement"],
            ]}
          />
          <figcaption>{summary}</figcaption>
        </figure>
        <DataTable<Horizon["byGrade"][number]>
          caption="Calibration by grade"
          rows={byGrade}
          columns={[{ heading: "Grade", cell: ({ grade }) => gradeLabel(grade) }, ...COMPARISON]}
        />
      </div>
      <Disclosure label="The dots as a table">
        <DataTable<Horizon["byChance"][number]>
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
