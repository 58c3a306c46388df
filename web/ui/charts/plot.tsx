import { scaleLinear } from "d3-scale";
import type { ComponentChildren, VNode } from "preact";
import { reportFailure } from "../state/failure.ts";
import { type Axis, spreadApart } from "./axis.ts";
import { saveChart } from "./save-chart.ts";
import { useWidth } from "./use-width.ts";

/** From data to pixels. */
export interface Frame {
  x(value: number): number;
  y(value: number): number;
  top: number;
  bottom: number;
  /** The pixels from one horizontal tick to the next. */
  step: number;
  /** Whether there is room to name lines on the chart itself. */
  roomy: boolean;
}

/** Names a line at its right-hand end. Narrow charts have no room for these, and rely on their key. */
export interface EndLabel {
  text: string;
  value: number | null | undefined;
  accent?: boolean;
}

interface PlotProps {
  /** What the chart says, for someone who cannot see it. */
  summary: string;
  /** Of its saved file, where the titles of the axes would not tell it from another chart. */
  name?: string;
  height: number;
  x: Axis;
  y: Axis;
  endLabels?: EndLabel[];
  children(frame: Frame): ComponentChildren;
}

const MARGIN = { top: 44, left: 44, right: 18, bottom: 46 };
const LINE_HEIGHT = 16;
const END_LABEL_WIDTH = 124;
/** Clears a column drawn on the last tick. */
const END_LABEL_GAP = 28;
const NARROWEST_WITH_LABELS = 560;
const TICK_DETAIL_WIDTH = 36;

export function Plot(props: PlotProps): VNode {
  const [container, width] = useWidth();
  const save = (format: "svg" | "png"): void => {
    const chart = container.current?.querySelector("svg");
    if (chart)
      saveChart(chart, props.name ?? `${props.y.title} by ${props.x.title}`, format).catch(reportFailure);
  };
  return (
    <div class="plot" ref={container}>
      {width > 0 && <Drawing {...props} width={width} />}
      <div class="save-chart">
        {(["svg", "png"] as const).map((format) => (
          <button key={format} type="button" class="link" onClick={() => save(format)}>
            Save as {format.toUpperCase()}
          </button>
        ))}
      </div>
    </div>
  );
}

export function Drawing({
  summary,
  width,
  height,
  x,
  y,
  endLabels,
  children,
}: PlotProps & { width: number }): VNode {
  const roomy = width >= NARROWEST_WITH_LABELS;
  const labelled = roomy && endLabels !== undefined;
  const right = width - (labelled ? END_LABEL_WIDTH : MARGIN.right);
  const bottom = height - MARGIN.bottom - (x.ticks.some((tick) => tick.detail) ? LINE_HEIGHT : 0);
  const frame: Frame = {
    x: scaleLinear(x.domain, [MARGIN.left, right]),
    y: scaleLinear(y.domain, [bottom, MARGIN.top]),
    top: MARGIN.top,
    bottom,
    step: (right - MARGIN.left) / x.ticks.length,
    roomy,
  };
  return (
    <svg role="img" aria-label={summary} width={width} height={height} viewBox={`0 0 ${width} ${height}`}>
      <VerticalAxis axis={y} frame={frame} right={right} />
      <HorizontalAxis axis={x} frame={frame} right={right} height={height} />
      {children(frame)}
      {labelled && (
        <EndLabels
          labels={endLabels}
          frame={frame}
          left={frame.x(x.ticks[x.ticks.length - 1].value) + END_LABEL_GAP}
        />
      )}
    </svg>
  );
}

interface Placed {
  frame: Frame;
  right: number;
}

function VerticalAxis({ axis, frame, right }: Placed & { axis: Axis }): VNode {
  return (
    <g>
      <text class="axis-title" y={14}>
        {axis.title}
      </text>
      {axis.ticks.map(({ value, label }) => (
        <g key={value} transform={`translate(0 ${frame.y(value)})`}>
          <line class="grid" x1={MARGIN.left} x2={right} />
          <text x={MARGIN.left - 8} dy="0.32em" text-anchor="end">
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}

function HorizontalAxis({ axis, frame, right, height }: Placed & { axis: Axis; height: number }): VNode {
  const detailEvery = Math.ceil(TICK_DETAIL_WIDTH / frame.step);
  return (
    <g text-anchor="middle">
      <line class="baseline" x1={MARGIN.left} x2={right} y1={frame.bottom} y2={frame.bottom} />
      {axis.ticks.map(({ value, label, detail }, index) => (
        <g key={value} transform={`translate(${frame.x(value)} ${frame.bottom})`}>
          <line class="baseline" y2={4} />
          <text y={19}>{label}</text>
          {index % detailEvery === 0 && <text y={19 + LINE_HEIGHT}>{detail}</text>}
        </g>
      ))}
      <text class="axis-title" x={(MARGIN.left + right) / 2} y={height - 6}>
        {axis.title}
      </text>
    </g>
  );
}

function EndLabels({ labels, frame, left }: { labels: EndLabel[]; frame: Frame; left: number }): VNode {
  const placed = labels.flatMap((label) =>
    typeof label.value === "number" ? [{ ...label, position: frame.y(label.value) }] : [],
  );
  return (
    <g>
      {spreadApart(placed, LINE_HEIGHT, frame.bottom).map(({ text, position, accent }) => (
        <text key={text} class={accent ? "label accent" : "label"} x={left} y={position} dy="0.32em">
          {text}
        </text>
      ))}
    </g>
  );
}
