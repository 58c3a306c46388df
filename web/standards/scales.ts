// A test's scales, and the links that carry a score from one to another.

import { indices } from "../base/arrays.ts";
import type { Spring } from "./cuts.ts";
import { isForGrade, LAST_GRADE, type Link, type ScoreName, type TestDefinition } from "./test-definition.ts";

type LinkRow = Link["rows"][number];

/** An index into the test's scales, and 0 if it has had one. Without a spring, the latest. */
export function scaleAt({ scales }: TestDefinition, spring: Spring): number {
  for (let at = (scales?.length ?? 0) - 1; scales && at > 0; at--)
    if (scales[at].from <= (spring ?? Infinity)) return at;
  return 0;
}

/** The link into a scale from the one before. A part without its own borrows the overall's, if they share a scale. */
export function linkInto(test: TestDefinition, scale: number, of: ScoreName): Link | undefined {
  const links = test.scales?.[scale].links ?? [];
  return (
    links.find((link) => link.of === of) ?? (test.overallWeights && links.find((link) => link.of === "score"))
  );
}

/** Both rise strictly, so that a score and its cut stay in the same order on either scale. */
interface Knots {
  before: number[];
  after: number[];
}

const knotsByRow = new WeakMap<LinkRow, Knots>();

/** Where several new scores share an old one it stands for the middle one, and at the table's flat ends for the innermost. */
function knotsOf(row: LinkRow): Knots {
  const known = knotsByRow.get(row);
  if (known) return known;
  const afterAt = (at: number): number => (typeof row.after === "number" ? row.after + at : row.after[at]);
  const before = [...new Set(row.before)];
  const after = before.map((score, at) => {
    const [first, last] = [afterAt(row.before.indexOf(score)), afterAt(row.before.lastIndexOf(score))];
    return at === 0 ? last : at === before.length - 1 ? first : (first + last) / 2;
  });
  knotsByRow.set(row, { before, after });
  return { before, after };
}

/** Straight between the knots, and beyond them parallel to the line through the first and the last. */
export function interpolate(from: number[], to: number[], value: number): number {
  const last = from.length - 1;
  if (!(value > from[0] && value < from[last])) {
    const end = value >= from[last] ? last : 0;
    return to[end] + ((value - from[end]) * (to[last] - to[0])) / (from[last] - from[0]);
  }
  let low = 0;
  let high = last;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (from[middle] <= value) low = middle;
    else high = middle;
  }
  return to[low] + ((value - from[low]) * (to[high] - to[low])) / (from[high] - from[low]);
}

const rowFor = (link: Link | undefined, grade: number): LinkRow | undefined =>
  link?.rows.find((row) => isForGrade(row, grade));

/** NaN where no link joins the scales. */
export type Converter = (score: number, grade: number, fromScale: number, toScale: number) => number;

export function converterFor(test: TestDefinition, of: ScoreName): Converter {
  const knots = indices(test.scales?.length ?? 0).map((scale) =>
    indices(LAST_GRADE + 1).map((grade) => {
      const row = rowFor(linkInto(test, scale, of), grade);
      return row && knotsOf(row);
    }),
  );
  return (score, grade, fromScale, toScale) => {
    let converted = score;
    for (let scale = fromScale + 1; scale <= toScale; scale++) {
      const step = knots[scale][grade];
      converted = step ? interpolate(step.before, step.after, converted) : Number.NaN;
    }
    for (let scale = fromScale; scale > toScale; scale--) {
      const step = knots[scale][grade];
      converted = step ? interpolate(step.after, step.before, converted) : Number.NaN;
    }
    return converted;
  };
}

/** -1 if none does. */
function firstReaching(rising: number[], cut: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] >= cut) high = middle;
    else low = middle + 1;
  }
  return low < rising.length ? low : -1;
}

/** The lowest score on a later scale that counts as reaching the cut. */
export function carryCut(
  test: TestDefinition,
  of: ScoreName,
  cut: number,
  grade: number,
  [fromScale, toScale]: [number, number],
): number {
  let carried = cut;
  for (let scale = fromScale + 1; scale <= toScale; scale++) {
    const row = rowFor(linkInto(test, scale, of), grade);
    if (!row) return Number.NaN;
    const { before, after } = knotsOf(row);
    const listed = typeof row.after === "number" ? firstReaching(row.before, carried) : -1;
    carried =
      typeof row.after === "number" && listed >= 0
        ? row.after + listed
        : Math.round(interpolate(before, after, carried));
  }
  return carried;
}

/** With a change of scale that the user names. */
export function withNewScale(test: TestDefinition, spring: number): TestDefinition {
  const { scales = [{ from: 0, name: `before spring ${spring}` }] } = test;
  if (scales.some(({ from }) => from === spring)) return test;
  const added = { from: spring, name: `from spring ${spring}`, resetsLevels: true };
  return { ...test, scales: [...scales, added].sort((a, b) => a.from - b.from) };
}
