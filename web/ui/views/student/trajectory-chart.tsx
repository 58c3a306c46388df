import { Fragment, type VNode } from "preact";
import type { ScorePoint, TrajectoryPoint } from "../../../analysis/students/results.ts";
import { type Axis, scoreAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Band, Cuts, Dots, Line, type Point } from "../../charts/marks.tsx";
import { type Frame, Plot } from "../../charts/plot.tsx";
import type { ScaleWording } from "../../wording/scale.ts";
import { gradeName } from "../../wording/students.ts";
import { NewScaleLines, springAxis, TodayLine } from "./timeline.tsx";

/** One score's springs. */
export type Track = (TrajectoryPoint & ScorePoint)[];

export function trackOf(points: TrajectoryPoint[], score: number): Track {
  return points.map((point) => ({ ...point, ...point.scores[score] }));
}

const seriesOf = (track: Track, value: (point: Track[number]) => Point[1]): Point[] =>
  track.map((point) => [point.time, value(point)]);

/** A line across a change of scale would show the change as growth. */
function stretchesOf(track: Track): Track[] {
  const starts = track.flatMap(({ isNewScale }, at) => (at === 0 || isNewScale ? at : []));
  return starts.map((start, at) => track.slice(start, starts[at + 1]));
}

/** The band opens from the latest test. */
function aheadOf(track: Track): Track {
  const firstFuture = track.findIndex((point) => point.future);
  return firstFuture < 0 ? [] : track.slice(firstFuture - 1);
}

export function axisOf(title: string, tracks: Track[]): Axis {
  return scoreAxis(
    title,
    tracks.flatMap((track) => [
      ...track.flatMap(({ score, fitted, average, cut }) => [
        score,
        fitted?.estimate,
        average?.estimate,
        cut,
      ]),
      ...aheadOf(track).flatMap(({ fitted }) => [fitted?.low, fitted?.high]),
    ]),
  );
}

export function summariseTrack(track: Track, scale: ScaleWording): string {
  const results = track.flatMap(({ score, grade }) =>
    score === null ? [] : `${scale.position(score)} in ${gradeName(grade)}`,
  );
  const next = track.find((point) => point.future)?.fitted;
  const sentences = [
    results.length > 1 && `First result: ${results[0]}.`,
    results.length > 0 && `Latest result: ${results.at(-1)}.`,
    next && `Next spring's is likely to be ${scale.between(next)}.`,
    ...track.map(
      ({ isNewScale, year }) =>
        isNewScale &&
        `The scale changed in spring ${year}, so scores before and after cannot be compared point for point.`,
    ),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function TrackMarks({
  frame,
  track,
  cutLabel,
}: {
  frame: Frame;
  track: Track;
  cutLabel: string;
}): VNode {
  return (
    <>
      <Band
        frame={frame}
        kind="band"
        curve="smooth"
        data={aheadOf(track).map((point) => [point.time, point.fitted])}
      />
      <Cuts frame={frame} data={seriesOf(track, ({ cut }) => cut)} label={cutLabel} />
      <TodayLine frame={frame} points={track} />
      <NewScaleLines frame={frame} points={track} />
      {stretchesOf(track).map((stretch) => (
        <Fragment key={stretch[0].time}>
          <Line
            frame={frame}
            kind="comparison"
            curve="smooth"
            data={seriesOf(stretch, ({ average }) => average?.estimate)}
          />
          <Line
            frame={frame}
            kind="main"
            curve="smooth"
            data={seriesOf(stretch, ({ fitted }) => fitted?.estimate)}
          />
        </Fragment>
      ))}
      <Dots frame={frame} kind="observed" data={seriesOf(track, ({ score }) => score)} />
    </>
  );
}

export function TrackKey({ track, cutLabel }: { track: Track; cutLabel: string }): VNode {
  const hasCurves = track.some(({ fitted }) => fitted);
  return (
    <Key
      entries={[
        ["observed", "Test result"],
        hasCurves && ["main", "This student's path"],
        track.some(({ future }) => future) && ["band", "Where 8 in 10 such students score"],
        hasCurves && ["comparison", "Average student who began in the same grade"],
        track.some(({ cut }) => cut !== null) && ["cut", cutLabel],
      ]}
    />
  );
}

export function TrajectoryChart({
  track,
  title,
  scale,
}: {
  track: Track;
  title: string;
  scale: ScaleWording;
}): VNode {
  if (track.every(({ score }) => score === null))
    return <p>This student has no {title.toLowerCase()} to draw.</p>;
  const last = track.findLast(({ fitted }) => fitted);
  const summary = summariseTrack(track, scale);
  return (
    <figure>
      <Plot
        summary={`${title} by grade. ${summary}`}
        height={340}
        x={springAxis(track)}
        y={axisOf(title, [track])}
        endLabels={[
          { text: "This student", value: last?.fitted?.estimate, accent: true },
          { text: "Average student", value: last?.average?.estimate },
        ]}
      >
        {(frame) => <TrackMarks frame={frame} track={track} cutLabel={scale.cut} />}
      </Plot>
      <TrackKey track={track} cutLabel={scale.cut} />
      <figcaption>{summary}</figcaption>
    </figure>
  );
}
