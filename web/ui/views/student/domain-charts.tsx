import type { VNode } from "preact";
import type { TrajectoryPoint } from "../../../analysis/students/results.ts";
import type { Domain } from "../../../cohort/cohort.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import type { Axis } from "../../charts/axis.ts";
import { type Frame, Plot } from "../../charts/plot.tsx";
import type { ScaleWording } from "../../wording/scale.ts";
import { capitalised } from "../../wording/students.ts";
import { springAxis } from "./timeline.tsx";
import { axisOf, summariseTrack, type Track, TrackKey, TrackMarks, trackOf } from "./trajectory-chart.tsx";

const LEVELS = [1, 2, 3, 4, 5];
const LOWEST_LABELLED_BAND = 15;

/** Each spring has its own grade's cuts. The last one's bands are named. */
function LevelBands({ frame, track, axis }: { frame: Frame; track: Track; axis: Axis }): VNode {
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
        return LEVELS.map((level) => {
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

interface DomainChartsProps {
  points: TrajectoryPoint[];
  inTheWay: Domain | null;
  scale: ScaleWording;
}

/** On one scale, so that the domains can be compared by eye. */
export function DomainCharts({ points, inTheWay, scale }: DomainChartsProps): VNode {
  const tracks = DOMAINS.map((_, domain) => trackOf(points, domain));
  const drawn = tracks.filter((track) => track.some(({ score }) => score !== null));
  if (drawn.length === 0) return <p>This student has no score with known cuts to draw.</p>;
  const [x, y] = [springAxis(points), axisOf(scale.column, drawn)];
  return (
    <>
      <div class="domain-charts">
        {DOMAINS.map((domain, index) => {
          const track = tracks[index];
          const summary = summariseTrack(track, scale);
          return (
            <figure key={domain}>
              <h3>
                {capitalised(domain)}
                {domain === inTheWay && <span class="quiet"> · most likely to be in the way</span>}
              </h3>
              {drawn.includes(track) ? (
                <>
                  <Plot
                    summary={`${capitalised(domain)} by grade. ${summary}`}
                    name={`${domain} by grade`}
                    height={310}
                    x={x}
                    y={y}
                  >
                    {(frame) => (
                      <>
                        <LevelBands frame={frame} track={track} axis={x} />
                        <TrackMarks frame={frame} track={track} cutLabel="" />
                      </>
                    )}
                  </Plot>
                  <figcaption>{summary}</figcaption>
                </>
              ) : (
                <p class="quiet">No scores in this domain.</p>
              )}
            </figure>
          );
        })}
      </div>
      <TrackKey track={drawn[0]} cutLabel={scale.cut} />
    </>
  );
}
