import { scaleLinear } from "d3-scale";
import { gradeLabel } from "../../cohort/cohort.ts";
import { percent, score } from "../wording/numbers.ts";

export interface Tick {
  value: number;
  label: string;
  /** A second line, such as the year under a grade. */
  detail?: string;
}

export interface Axis {
  title: string;
  domain: [number, number];
  ticks: Tick[];
}

export function shareAxis(title: string, top = 1): Axis {
  const values = top === 1 ? [0, 0.25, 0.5, 0.75, 1] : scaleLinear([0, top], [0, 1]).ticks(4);
  return { title, domain: [0, top], ticks: values.map((value) => ({ value, label: percent(value) })) };
}

/** From zero, in whole students. */
export function countAxis(title: string, most: number): Axis {
  const top = Math.max(1, most) * 1.05;
  const values = scaleLinear([0, top], [0, 1]).ticks(3).filter(Number.isInteger);
  const label = new Intl.NumberFormat("en-US", { notation: "compact" }).format;
  return { title, domain: [0, top], ticks: values.map((value) => ({ value, label: label(value) })) };
}

/** Covers the values with a little room, so that no mark sits on the frame. */
export function scoreAxis(title: string, values: (number | null | undefined)[]): Axis {
  const known = values.filter((value) => typeof value === "number");
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const room = (high - low) * 0.08 || 1;
  const domain: [number, number] = [low - room, high + room];
  const ticks = scaleLinear(domain, [0, 1]).ticks(5);
  return { title, domain, ticks: ticks.map((value) => ({ value, label: score(value) })) };
}

/** Ticks a step apart, in order, with half a step to spare at each end. */
export function stepAxis(title: string, ticks: Tick[]): Axis {
  return { title, domain: [ticks[0].value - 0.5, ticks[ticks.length - 1].value + 0.5], ticks };
}

export function gradeAxis(grades: { grade: number }[]): Axis {
  return stepAxis(
    "Grade",
    grades.map(({ grade }) => ({ value: grade, label: gradeLabel(grade) })),
  );
}

/** Moves labels down just enough that none overlaps, then up if that ran past `limit`. Keeps their order. */
export function spreadApart<Label extends { position: number }>(
  labels: Label[],
  gap: number,
  limit: number,
): Label[] {
  const spread = labels.map((label) => ({ ...label })).sort((a, b) => a.position - b.position);
  let floor = Number.NEGATIVE_INFINITY;
  for (const label of spread) {
    label.position = Math.max(label.position, floor);
    floor = label.position + gap;
  }
  let ceiling = limit;
  for (const label of spread.toReversed()) {
    label.position = Math.min(label.position, ceiling);
    ceiling = label.position - gap;
  }
  return spread;
}
