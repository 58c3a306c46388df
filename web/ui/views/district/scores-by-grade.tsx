import type { VNode } from "preact";
import type { GradeSummary } from "../../../analysis/planning/cohort-summary.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { gradeAxis, scoreAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Columns, Cuts, Dots, type Interval, Line, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { count, score } from "../../wording/numbers.ts";
import type { ScaleWording } from "../../wording/scale.ts";
import { gradeName } from "../../wording/students.ts";

type Scored = GradeSummary & { quantiles: number[] };

const PERCENTILES = ["10th percentile", "25th", "Median", "75th", "90th"];
const [P10, P25, MEDIAN, P75, P90] = PERCENTILES.keys();

export function ScoresByGrade({
  grades,
  spring,
  scale,
}: {
  grades: GradeSummary[];
  spring: number | null;
  scale: ScaleWording;
}): VNode | null {
  const scored = grades.filter((grade): grade is Scored => grade.quantiles !== null);
  if (scored.length === 0) return null;
  const last = scored[scored.length - 1];
  const hasCuts = scored.some(({ cut }) => cut !== null);
  const between = (low: number, high: number): Interval[] =>
    scored.map(({ grade, quantiles }) => [grade, { low: quantiles[low], high: quantiles[high] }]);
  const medians = scored.map(({ grade, quantiles }): Point => [grade, quantiles[MEDIAN]]);
  const ends = [...new Set([scored[0], last])].map(
    ({ grade, quantiles }) => `${scale.position(quantiles[MEDIAN])} in ${gradeName(grade)}`,
  );
  const summary = `The middle result is ${ends.join(", and ")}.`;
  const inSpring = spring === null ? "" : ` in spring ${spring}`;
  const cutName = scale.cut + inSpring;
  const extent = scored.flatMap(({ quantiles, cut }) => [...quantiles, cut]);
  return (
    <Card title="Scores by grade">
      {scale.explanation && <p class="quiet">{scale.explanation}</p>}
      <figure>
        <Plot
          summary={`The spread of scores in each grade. ${summary}`}
          height={320}
          x={gradeAxis(scored)}
          y={scoreAxis(scale.axis + inSpring, extent)}
          endLabels={[{ text: "Middle student", value: last.quantiles[MEDIAN], accent: true }]}
        >
          {(frame) => (
            <>
              <Columns frame={frame} kind="band" data={between(P10, P90)} />
              <Columns frame={frame} kind="inner-band" data={between(P25, P75)} />
              <Cuts frame={frame} data={scored.map(({ grade, cut }) => [grade, cut])} label={cutName} />
              <Line frame={frame} kind="main" data={medians} />
              <Dots frame={frame} kind="estimated" data={medians} />
            </>
          )}
        </Plot>
        <Key
          entries={[
            ["estimated", "Middle student"],
            ["inner-band", "The middle half"],
            ["band", "8 in 10 students"],
            hasCuts && ["cut", cutName],
          ]}
        />
        <figcaption>
          {summary} Students who exit stop taking the test, so this shows who is in each grade, not how one
          child grows.
        </figcaption>
      </figure>
      <Disclosure label="Scores as a table">
        <DataTable<Scored>
          caption="Score percentiles by grade"
          rows={scored}
          columns={[
            { heading: "Grade", cell: ({ grade }) => gradeLabel(grade) },
            { heading: "Tests", cell: ({ tests }) => count(tests) },
            ...PERCENTILES.map((heading, index) => ({
              heading,
              cell: ({ quantiles }: Scored) => scale.estimated(quantiles[index]),
            })),
            hasCuts && { heading: cutName, cell: ({ cut }) => score(cut) },
          ]}
        />
      </Disclosure>
    </Card>
  );
}
