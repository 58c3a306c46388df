// The report's one kind of chart, as SVG.

import { type Markup, markup } from "./markup.ts";

export interface Bar {
  name: string;
  value: number;
  label: string;
  /** Drawn lighter: a forecast, or only a bound. */
  isTentative?: boolean;
  range?: [low: number, high: number];
}

const ABOVE = 18;
const BELOW = 20;
const WIDEST_BAR = 54;

/** Bars start at zero and carry their own values, so there is no axis. `top` lets charts share a scale. */
export function columnChart(title: string, bars: Bar[], [width, height]: [number, number], top = 0): Markup {
  const most = Math.max(top, 1, ...bars.map(({ value, range }) => range?.[1] ?? value));
  const step = width / bars.length;
  const barWidth = Math.min(WIDEST_BAR, 0.68 * step);
  const round = (position: number): number => Math.round(10 * position) / 10;
  const y = (value: number): number => round(height - BELOW - ((height - BELOW - ABOVE) * value) / most);
  const marks = bars.map(({ name, value, label, isTentative, range }, at) => {
    const x = round((at + 0.5) * step);
    const whisker = range && `M${x - 4} ${y(range[0])}h8m-4 0V${y(range[1])}m-4 0h8`;
    return markup`<rect class="${isTentative ? "tentative" : "bar"}" x="${round(x - barWidth / 2)}" y="${y(value)}" width="${round(barWidth)}" height="${round(y(0) - y(value))}"/>
${whisker ? markup`<path class="range" d="${whisker}"/>` : null}
<text class="value" x="${x}" y="${y(range?.[1] ?? value) - 5}">${label}</text><text x="${x}" y="${height - 5}">${name}</text>`;
  });
  const summary = `${title}. ${bars.map(({ name, label }) => `${name}: ${label}`).join("; ")}.`;
  return markup`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${summary}">${marks}<path class="base" d="M0 ${y(0)}H${width}"/></svg></figure>`;
}
