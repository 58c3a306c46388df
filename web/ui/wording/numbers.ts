import type { Range } from "../../engine/values.ts";

const LOCALE = "en-US";
const WHOLE = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const SIGNIFICANT = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 4, useGrouping: false });
const SCORE = new Intl.NumberFormat(LOCALE, {
  maximumFractionDigits: 1,
  useGrouping: false,
  signDisplay: "negative",
});

/** What a table shows in place of a number that does not exist. */
export const NONE = "–";

const withMinusSign = (text: string): string => text.replace(/^-/, "−");

export function count(value: number): string {
  return WHOLE.format(value);
}

/** For shares that were observed. A forecast goes through `chance` instead. */
export function percent(share: number): string {
  return Number.isFinite(share) ? `${Math.round(share * 100)}%` : NONE;
}

export function decimal(value: number, digits: number): string {
  return Number.isFinite(value) ? withMinusSign(value.toFixed(digits)) : NONE;
}

export function significant(value: number | null): string {
  if (value === null || !Number.isFinite(value)) return NONE;
  const tiny = value !== 0 && Math.abs(value) < 1e-4;
  return withMinusSign(tiny ? value.toExponential(1) : SIGNIFICANT.format(value));
}

/** A score from the file, as it stands. */
export function score(value: number | null): string {
  return value === null ? NONE : withMinusSign(String(Number(value.toPrecision(10))));
}

/** An estimated score. A tenth of a point is false precision on a scale that runs in hundreds. */
export function estimatedScore(value: number, wholePoints: boolean): string {
  return withMinusSign(SCORE.format(wholePoints || Math.abs(value) >= 100 ? Math.round(value) : value));
}

export function signed(value: number): string {
  return value > 0 ? `+${value}` : withMinusSign(String(value));
}

export function span({ low, high }: Range, format: (value: number) => string): string {
  const [from, to] = [format(low), format(high)];
  return from === to ? from : `${from} to ${to}`;
}

export function expectedCount(estimate: number): string {
  return estimate < 0.5 ? "under 1" : count(estimate);
}
