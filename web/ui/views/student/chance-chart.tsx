import type { VNode } from "preact";
import type { ForecastYear } from "../../../analysis/forecast/results.ts";
import type { TrajectoryPoint } from "../../../analysis/students/results.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Columns, Dots, Line, type Point, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { chance, shortChance } from "../../wording/chances.ts";
import { gradeName } from "../../wording/students.ts";
import { springAxis, TodayLine } from "./timeline.tsx";

const NARROWEST_LABELLED_STEP = 34;

export function ChanceChart({ points, years }: { points: TrajectoryPoint[]; years: ForecastYear[] }): VNode {
  const springs = points
    .filter((point) => point.future)
    .map(({ time }, index) => ({ time, ...years[index] }));
  const exitBy = springs.map((spring): Point => [spring.time, spring.exitBy.estimate]);
  const last = years[years.length - 1];
  const chances = years.map((spring) => `${chance(spring.exitBy.estimate)} by ${gradeName(spring.grade)}`);
  const summary = `The chance of exit is ${chances.join(", ")}.`;
  return (
    <figure>
      <Plot
        summary={summary}
        height={250}
        x={springAxis(points)}
        y={shareAxis("Chance of exit")}
        endLabels={[
          { text: "By that grade", value: last.exitBy.estimate, accent: true },
          { text: "In that grade", value: last.exitIn / 2 },
        ]}
      >
        {(frame) => (
          <>
            <TodayLine frame={frame} points={points} />
            <Columns
              frame={frame}
              kind="bar"
              data={springs.map(({ time, exitIn }) => [time, { low: 0, high: exitIn }])}
            />
            <Whiskers frame={frame} data={springs.map((spring) => [spring.time, spring.exitBy])} />
            <Line frame={frame} kind="main" data={exitBy} />
            <Dots frame={frame} kind="estimated" data={exitBy} />
            {frame.step >= NARROWEST_LABELLED_STEP &&
              springs.map(({ time, exitBy: { estimate, high } }) => (
                <text
                  key={time}
                  class="label accent"
                  x={frame.x(time)}
                  y={frame.y(high) - 9}
                  text-anchor="middle"
                >
                  {shortChance(estimate)}
                </text>
              ))}
          </>
        )}
      </Plot>
      <Key
        entries={[
          ["estimated", "By the end of that grade, with its range"],
          ["bar", "In that very grade"],
        ]}
      />
      <figcaption>{summary}</figcaption>
    </figure>
  );
}
