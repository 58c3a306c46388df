// A student's springs along a chart.
import type { VNode } from "preact";
import type { TrajectoryPoint } from "../../../analysis/students/results.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { type Axis, stepAxis } from "../../charts/axis.ts";
import type { Frame } from "../../charts/plot.tsx";

export function springAxis(points: Pick<TrajectoryPoint, "time" | "grade" | "year">[]): Axis {
  return stepAxis(
    "Grade",
    points.map(({ time, grade, year }, at) => ({
      value: time,
      label: gradeLabel(grade),
      detail: at % 2 === 0 || points.length < 7 ? year?.toString() : undefined,
    })),
  );
}

/** Stands at the latest test: what is known lies to its left. */
export function TodayLine({ frame, points }: { frame: Frame; points: TrajectoryPoint[] }): VNode | null {
  const latest = points.findLast((point) => !point.future);
  if (!latest || latest === points.at(-1)) return null;
  return (
    <g transform={`translate(${frame.x(latest.time)} 0)`}>
      <line class="today" y1={frame.top - 6} y2={frame.bottom} />
      <text class="label" y={frame.top - 11} text-anchor="middle">
        Latest
      </text>
    </g>
  );
}

export function NewScaleLines({ frame, points }: { frame: Frame; points: TrajectoryPoint[] }): VNode {
  return (
    <>
      {points
        .filter(({ newScaleFrom }) => newScaleFrom)
        .map(({ time }) => (
          <g key={time} transform={`translate(${frame.x(time - 0.5)} 0)`}>
            <path class="line guide" d={`M0,${frame.top}V${frame.bottom}`} />
            <text class="label" x={-5} y={frame.top + 12} text-anchor="end">
              New scale →
            </text>
          </g>
        ))}
    </>
  );
}
