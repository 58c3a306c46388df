import { Fragment, type VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { ScorePoint, TrajectoryPoint } from "../../../analysis/students/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { type Axis, scoreAxis } from "../../charts/axis.ts";
import { Key, TARGET_MARK } from "../../charts/key.tsx";
import { Band, Cuts, Dots, Line, type Point } from "../../charts/marks.tsx";
import { type Frame, Plot } from "../../charts/plot.tsx";
import { type ScaleWording, scoreTitle } from "../../wording/scale.ts";
import { gradeName } from "../../wording/students.ts";
import { LevelBands } from "./level-bands.tsx";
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
  const starts = track.flatMap(({ newScaleFrom }, at) => (at === 0 || newScaleFrom ? at : []));
  return starts.map((start, at) => track.slice(start, starts[at + 1]));
}

/** The band opens from the latest test. */
function aheadOf(track: Track): Track {
  const firstFuture = track.findIndex((point) => point.future);
  return firstFuture < 0 ? [] : track.slice(firstFuture - 1);
}

function axisOf(title: string, track: Track, target: Point[1]): Axis {
  return scoreAxis(title, [
    ...track.flatMap(({ score, fitted, average, cut }) => [score, fitted?.estimate, average?.estimate, cut]),
    ...aheadOf(track).flatMap(({ fitted }) => [fitted?.low, fitted?.high]),
    target,
  ]);
}

function summariseTrack(track: Track, scale: ScaleWording): string {
  const results = track.flatMap(({ score, grade }) =>
    score === null ? [] : `${scale.position(score)} in ${gradeName(grade)}`,
  );
  const next = track.find((point) => point.future)?.fitted;
  const sentences = [
    results.length > 1 && `First result: ${results[0]}.`,
    results.length > 0 && `Latest result: ${results.at(-1)}.`,
    next && `Next spring's is likely to be ${scale.between(next)}.`,
    ...track.map(
      ({ newScaleFrom }) =>
        newScaleFrom &&
        `The scale changed in spring ${newScaleFrom}, so scores before and after cannot be compared point for point.`,
    ),
  ];
  return sentences.filter(Boolean).join(" ");
}

function TrackMarks({ frame, track, target }: { frame: Frame; track: Track; target: Point[1] }): VNode {
  const next = track.find(({ future }) => future);
  return (
    <>
      <Band
        frame={frame}
        kind="band"
        curve="smooth"
        data={aheadOf(track).map((point) => [point.time, point.fitted])}
      />
      <Cuts frame={frame} data={seriesOf(track, ({ cut }) => cut)} />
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
      {next && typeof target === "number" && (
        <path
          class="target"
          d={TARGET_MARK}
          transform={`translate(${frame.x(next.time)} ${frame.y(target)})`}
        />
      )}
    </>
  );
}

interface ChartProps {
  track: Track;
  /** One of the report's `scoreNames`. */
  name: string;
  scale: ScaleWording;
  /** Next spring's, as a score. */
  target?: number | null;
}

export const CHART_HEIGHT = 270;

export const hasScores = (track: Track): boolean => track.some(({ score }) => score !== null);

/** Of several scores, the one to work on. */
export function firstChartOf({ scoreNames }: Report, { toWorkOn }: StudentSummary): number {
  return Math.max(0, scoreNames.indexOf(toWorkOn ?? ""));
}

export function TrackKey({ track, scale, target }: ChartProps): VNode {
  const hasCurves = track.some(({ fitted }) => fitted);
  const hasFuture = track.some(({ future }) => future);
  return (
    <Key
      entries={[
        ["observed", "Result"],
        hasCurves && ["main", "Path"],
        hasFuture && ["band", "Likely"],
        hasFuture && typeof target === "number" && ["target", "Target"],
        track.some(({ cut }) => cut !== null) && ["cut", scale.cut],
        track.some(({ average }) => average) && ["comparison", "Average student"],
      ]}
    />
  );
}

export function trajectoryChartOf({ track, name, scale, target }: ChartProps): {
  summary: string;
  x: Axis;
  y: Axis;
  children(frame: Frame): VNode;
} {
  const title = scoreTitle(name);
  const x = springAxis(track);
  const hasBands = track.some(({ levelCuts }) => levelCuts);
  return {
    summary: `${title} by grade. ${summariseTrack(track, scale)}`,
    x,
    y: axisOf(hasBands ? `${title}: ${scale.column.toLowerCase()}` : title, track, target),
    children: (frame) => (
      <>
        <LevelBands frame={frame} track={track} axis={x} />
        <TrackMarks frame={frame} track={track} target={target} />
      </>
    ),
  };
}

export function TrajectoryChart(props: ChartProps): VNode {
  if (!hasScores(props.track)) return <p class="quiet">There is no score to draw.</p>;
  return (
    <figure>
      <TrackKey {...props} />
      <Plot height={CHART_HEIGHT} {...trajectoryChartOf(props)} />
    </figure>
  );
}
