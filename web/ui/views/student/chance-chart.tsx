import type { VNode } from "preact";
import type { ForecastYear } from "../../../analysis/forecast/results.ts";
import { type Axis, shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Columns, Dots, Line, type Point, Whiskers } from "../../charts/marks.tsx";
import { type Frame, Plot } from "../../charts/plot.tsx";
import { chance, shortChance } from "../../wording/chances.ts";
import { gradeName } from "../../wording/students.ts";
import { springAxis } from "./timeline.tsx";
import { CHART_HEIGHT } from "./trajectory-chart.tsx";

export function chanceChartOf(years: ForecastYear[]): {
  summary: string;
  x: Axis;
  y: Axis;
  children(frame: Frame): VNode;
} {
  const exitBy = years.map((spring, at): Point => [at, spring.exitBy.estimate]);
  const chances = years.map((spring) => `${chance(spring.exitBy.estimate)} by ${gradeName(spring.grade)}`);
  const y = shareAxis("Chance of exit");
  return {
    summary: `The chance of exit is ${chances.join(", ")}.`,
    x: springAxis(years.map((spring, time) => ({ ...spring, time }))),
    y: { ...y, ticks: y.ticks.filter((_, at) => at % 2 === 0) },
    children: (frame) => (
      <>
        <Columns
          frame={frame}
          kind="bar"
          data={years.map(({ exitIn }, at) => [at, { low: 0, high: exitIn }])}
        />
        <Whiskers frame={frame} data={years.map((spring, at) => [at, spring.exitBy])} />
        <Line frame={frame} kind="main" data={exitBy} />
        <Dots frame={frame} kind="estimated" data={exitBy} />
        {years.map(({ exitBy: { estimate, high } }, at) => (
          <text key={at} class="label accent" x={frame.x(at)} y={frame.y(high) - 9} text-anchor="middle">
            {shortChance(estimate)}
          </text>
        ))}
      </>
    ),
  };
}

export function ChanceKey(): VNode {
  return (
    <Key
      entries={[
        ["estimated", "By then"],
        ["bar", "In that grade"],
      ]}
    />
  );
}

export function ChanceChart({ years }: { years: ForecastYear[] }): VNode {
  return (
    <figure>
      <ChanceKey />
      <Plot height={CHART_HEIGHT} {...chanceChartOf(years)} />
    </figure>
  );
}
