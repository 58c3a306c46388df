import type { VNode } from "preact";
import type { ScorePoint } from "../../../analysis/students/results.ts";
import { indices } from "../../../base/arrays.ts";
import type { Axis } from "../../charts/axis.ts";
import type { Frame } from "../../charts/plot.tsx";

const LOWEST_LABELLED_BAND = 15;

/** Each spring has its own grade's cuts. The last one's bands are named. */
export function LevelBands({
  frame,
  track,
  axis,
}: {
  frame: Frame;
  track: (ScorePoint & { time: number })[];
  axis: Axis;
}): VNode {
  const clamp = (y: number): number => Math.min(frame.bottom, Math.max(frame.top, y));
  const [leftEdge, rightEdge] = axis.domain.map(frame.x);
  const known = track.filter(({ levelCuts }) => levelCuts);
  return (
    <g>
      {known.flatMap(({ time, levelCuts }, index) => {
        const edges = [frame.bottom, ...(levelCuts ?? []).map((cut) => clamp(frame.y(cut))), frame.top];
        const [left, right] = [
          Math.max(leftEdge, frame.x(time - 0.5)),
          Math.min(rightEdge, frame.x(time + 0.5)),
        ];
        return indices(edges.length, 1).map((level) => {
          const [top, height] = [edges[level], edges[level - 1] - edges[level]];
          return (
            <g key={`${time} ${level}`}>
              {level % 2 === 0 && (
                <rect class="level-band" x={left} y={top} width={right - left} height={height} />
              )}
              {index === known.length - 1 && height >= LOWEST_LABELLED_BAND && (
                <text class="level-name" x={right + 4} y={top + height / 2} dy="0.32em">
                  {level}
                </text>
              )}
            </g>
          );
        });
      })}
    </g>
  );
}
