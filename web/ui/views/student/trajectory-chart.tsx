import type { VNode } from "preact";
import type { TrajectoryPoint } from "../../../analysis/results.ts";
import { scoreAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Band, Cuts, Dots, Line, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";

import type { ScaleWording } from "../../wording/scale.ts";
import { gradeName } from "../../wording/students.ts";
import { springAxis, TodayLine } from "./timeline.tsx";

interface TrajectoryProps {
  points: TrajectoryPoint[];
  scale: ScaleWording;
}

function summarise({ points, scale }: TrajectoryProps): string {
  const scored = points.filter((point) => point.score !== null);
  const result = ({ score, grade }: TrajectoryPoint): string =>
    `${scale.position(score as number)} in ${gradeName(grade)}`;
  const sentences = [`Latest result: ${result(scored[scored.length - 1])}.`];
  if (scored.length > 1) sentences.unshift(`First result: ${result(scored[0])}.`);
  const next = points.find((point) => point.future)?.fitted;
  if (next) sentences.push(`Next spring's is likely to be ${scale.between(next)}.`);
  return sentences.join(" ");
}

export function TrajectoryChart({ points, scale }: TrajectoryProps): VNode {
  if (points.every((point) => point.score === null)) return <p>This student has no score to draw.</p>;
  const series = (value: (point: TrajectoryPoint) => Point[1]): Point[] =>
    points.map((point) => [point.time, value(point)]);
  const scores = series((point) => point.score);
  const fitted = series((point) => point.fitted?.estimate);
  const average = series((point) => point.average?.estimate);
  const cuts = series((point) => point.cut);
  const last = (data: Point[]): Point[1] => data.findLast(([, value]) => typeof value === "number")?.[1];
  const drawn = (data: Point[]): boolean => last(data) !== undefined;

  // The band opens from the latest test.
  const firstFuture = points.findIndex((point) => point.future);
  const ahead = firstFuture < 0 ? [] : points.slice(firstFuture - 1);
  const extent = [
    ...[scores, fitted, average, cuts].flat().map(([, value]) => value),
    ...ahead.flatMap((point) => [point.fitted?.low, point.fitted?.high]),
  ];
  const summary = summarise({ points, scale });
  return (
    <figure>
      <Plot
        summary={`Scores by grade. ${summary}`}
        height={340}
        x={springAxis(points)}
        y={scoreAxis(scale.axis, extent)}
        endLabels={[
          { text: "This student", value: last(fitted), accent: true },
          { text: "Average student", value: last(average) },
        ]}
      >
        {(frame) => (
          <>
            <Band
              frame={frame}
              kind="band"
              curve="smooth"
              data={ahead.map((point) => [point.time, point.fitted])}
            />
            <Cuts frame={frame} data={cuts} label={scale.cut} />
            <TodayLine frame={frame} points={points} />
            <Line frame={frame} kind="comparison" curve="smooth" data={average} />
            <Line frame={frame} kind="main" curve="smooth" data={fitted} />
            <Dots frame={frame} kind="observed" data={scores} />
          </>
        )}
      </Plot>
      <Key
        entries={[
          ["observed", "Test result"],
          drawn(fitted) && ["main", "This student's path"],
          ahead.length > 0 && ["band", "Where 8 in 10 such students score"],
          drawn(average) && ["comparison", "Average student who began in the same grade"],
          drawn(cuts) && ["cut", scale.cut],
        ]}
      />
      <figcaption>{summary}</figcaption>
    </figure>
  );
}
