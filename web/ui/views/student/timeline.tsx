// What the score chart and the chance chart share, so that one sits exactly under the other.
import type { VNode } from "preact";
import type { TrajectoryPoint } from "../../../analysis/students/results.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { type Axis, stepAxis } from "../../charts/axis.ts";
import type { Frame } from "../../charts/plot.tsx";

export function springAxis(points: TrajectoryPoint[]): Axis {
  return stepAxis(
    points[0].year === null ? "Grade" : "Grade and spring",
    points.map(({ time, grade, year }) => ({
      value: time,
      label: gradeLabel(grade),
      detail: year?.toString(),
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
        Today
      </text>
    </g>
  );
}

export function NewScaleLines({ frame, points }: { frame: Frame; points: TrajectoryPoint[] }): VNode {
  return (
    <>
      {points
        .filter(({ isNewScale }) => isNewScale)
        .map(({ time }) => (
          <g key={time} transform={`translate(${frame.x(time - 0.5)} 0)`}>
            <path class="line guide" d={`M0,${frame.top}V${frame.bottom}`} />
            <text class="label" x={-5} y={frame.bottom - 7} text-anchor="end">
              Old scale
            </text>
            <text class="label" x={5} y={frame.bottom - 7}>
              New scale
            </text>
          </g>
        ))}
    </>
  );
}
