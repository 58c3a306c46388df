// The report's charts, as SVG. Each mark carries its own value, so there is no axis.

import { type Markup, markup } from "./markup.ts";

export interface Mark {
  name: string;
  value: number;
  label: string;
  range?: [low: number, high: number];
}

const WIDTH = 690;
const ABOVE = 18;
const BELOW = 20;
const WIDEST_BAR = 54;

const round = (position: number): number => Math.round(10 * position) / 10;

function figure(title: string, marks: Mark[], height: number, drawing: Markup): Markup {
  const summary = `${title}. ${marks.map(({ name, label }) => `${name}: ${label}`).join("; ")}.`;
  return markup`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${summary}">${drawing}<path class="base" d="M0 ${height - BELOW}H${WIDTH}"/></svg></figure>`;
}

function scaleTo(height: number, bottom: number, top: number): (value: number) => number {
  return (value) => round(height - BELOW - ((height - BELOW - ABOVE) * (value - bottom)) / (top - bottom));
}

const whisker = (x: number, low: number, high: number): Markup =>
  markup`<path class="range" d="M${x - 4} ${low}h8m-4 0V${high}m-4 0h8"/>`;

/** Bars start at zero. One with a range is a forecast, and is drawn lighter. */
export function columnChart(title: string, bars: Mark[], height: number): Markup {
  const y = scaleTo(height, 0, Math.max(1, ...bars.map(({ value, range }) => range?.[1] ?? value)));
  const step = WIDTH / bars.length;
  const width = Math.min(WIDEST_BAR, 0.68 * step);
  const marks = bars.map(({ name, value, label, range }, at) => {
    const x = round((at + 0.5) * step);
    return markup`<rect class="${range ? "tentative" : "bar"}" x="${round(x - width / 2)}" y="${y(value)}" width="${round(width)}" height="${round(y(0) - y(value))}"/>
${range ? whisker(x, y(range[0]), y(range[1])) : null}
<text class="value" x="${x}" y="${y(range?.[1] ?? value) - 5}">${label}</text><text x="${x}" y="${height - 5}">${name}</text>`;
  });
  return figure(title, bars, height, markup`${marks}`);
}

/** Dots with their ranges, about a level line. It reaches at least `reach` to either side, so that a small gap looks small. */
export function dotChart(
  title: string,
  dots: Required<Mark>[],
  line: { value: number; label: string; reach: number },
  height: number,
): Markup {
  const ends = dots.flatMap(({ range }) => range.map((end) => Math.abs(end - line.value) + 3));
  const reach = Math.max(line.reach, ...ends);
  const y = scaleTo(height, line.value - reach, line.value + reach);
  const step = WIDTH / (dots.length + 0.5);
  const marks = dots.map(({ name, value, label, range }, at) => {
    const x = round((at + 1) * step);
    return markup`${whisker(x, y(range[0]), y(range[1]))}<circle class="bar" cx="${x}" cy="${y(value)}" r="5"/>
<text class="value beside" x="${x + 10}" y="${y(value) + 4}">${label}</text><text x="${x}" y="${height - 5}">${name}</text>`;
  });
  const level = markup`<path class="level" d="M0 ${y(line.value)}H${WIDTH}"/><text class="beside" x="0" y="${y(line.value) - 5}">${line.label}</text>`;
  return figure(title, dots, height, markup`${level}${marks}`);
}
