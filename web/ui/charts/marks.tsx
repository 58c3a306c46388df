import { area, curveLinear, curveMonotoneX, curveStepAfter, line } from "d3-shape";
import type { VNode } from "preact";
import type { Frame } from "./plot.tsx";

/** Each is a class in the style sheet. Lines differ by dash as well as by colour. */
export type LineKind = "main" | "comparison" | "cut" | "guide" | "dash-dot" | "fine" | "broad";
export type AreaKind = "band" | "inner-band" | "bar";
export type DotKind = "observed" | "estimated" | "hollow";

const CURVES = { straight: curveLinear, smooth: curveMonotoneX, steps: curveStepAfter };

/** A point whose value is missing is passed over. */
export type Point = [x: number, y: number | null | undefined];
export type Interval = [x: number, range: { low: number; high: number } | null];

interface Mark<Datum, Kind> {
  frame: Frame;
  data: Datum[];
  kind: Kind;
  curve?: keyof typeof CURVES;
}

function pixels(frame: Frame, data: Point[]): [number, number][] {
  return data.flatMap(([x, y]): [number, number][] =>
    typeof y === "number" ? [[frame.x(x), frame.y(y)]] : [],
  );
}

function pixelIntervals(frame: Frame, data: Interval[]): { x: number; low: number; high: number }[] {
  return data.flatMap(([x, range]) =>
    range ? [{ x: frame.x(x), low: frame.y(range.low), high: frame.y(range.high) }] : [],
  );
}

export function Line({ frame, data, kind, curve = "straight" }: Mark<Point, LineKind>): VNode {
  return <path class={`line ${kind}`} d={line().curve(CURVES[curve])(pixels(frame, data)) ?? ""} />;
}

export function Band({ frame, data, kind, curve = "straight" }: Mark<Interval, AreaKind>): VNode {
  const outline = area<{ x: number; low: number; high: number }>(
    ({ x }) => x,
    ({ low }) => low,
    ({ high }) => high,
  ).curve(CURVES[curve]);
  return <path class={kind} d={outline(pixelIntervals(frame, data)) ?? ""} />;
}

export function Dots({ frame, data, kind }: Mark<Point, DotKind>): VNode {
  return (
    <g class={kind}>
      {pixels(frame, data).map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r={kind === "observed" ? 5.5 : 4.5} />
      ))}
    </g>
  );
}

export function Columns({ frame, data, kind }: Mark<Interval, AreaKind>): VNode {
  const width = Math.min(44, frame.step * 0.6);
  return (
    <g class={kind}>
      {pixelIntervals(frame, data).map(({ x, low, high }) => (
        <rect key={x} x={x - width / 2} y={high} width={width} height={Math.max(1, low - high)} />
      ))}
    </g>
  );
}

export function Whiskers({ frame, data }: { frame: Frame; data: Interval[] }): VNode {
  const strokes = pixelIntervals(frame, data).map(
    ({ x, low, high }) => `M${x - 4},${low}h8m-4,0V${high}m-4,0h8`,
  );
  return <path class="whisker" d={strokes.join("")} />;
}

/** Each point's own figure, above it or `beside` it. */
export function Values({
  frame,
  data,
  beside,
}: {
  frame: Frame;
  data: [x: number, y: number, text: string][];
  beside?: boolean;
}): VNode {
  return (
    <g text-anchor={beside ? "start" : "middle"}>
      {data.map(([x, y, text]) => (
        <text key={x} class="label" x={frame.x(x) + (beside ? 9 : 0)} y={frame.y(y) + (beside ? 4 : -6)}>
          {text}
        </text>
      ))}
    </g>
  );
}

/** A cut holds for its own spring only, so each is a level stretch and no slope joins them. */
export function Cuts({ frame, data, label }: { frame: Frame; data: Point[]; label?: string }): VNode {
  const [first] = pixels(
    frame,
    data.map(([x, cut]) => [x - 0.5, cut]),
  );
  // The last stops at its spring, or it would seem to point at another line's label.
  const end = data[data.length - 1][0];
  const strokes = data.map(([x, cut]) =>
    typeof cut === "number" ? `M${frame.x(x - 0.5)},${frame.y(cut)}H${frame.x(Math.min(end, x + 0.5))}` : "",
  );
  return (
    <g>
      <path class="line cut" d={strokes.join("")} />
      {label && first && frame.roomy && (
        <text class="label" x={first[0] + 2} y={first[1] - 7}>
          {label}
        </text>
      )}
    </g>
  );
}
