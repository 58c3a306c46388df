import { InputError } from "../../base/problem.ts";
import { quote, quoteList } from "../../base/wording.ts";
import { DOMAINS, type Domain } from "../../cohort/cohort.ts";
import { headerKey } from "../../io/formats/table.ts";

/** Scale score = centre + unit × ability. */
export interface Scale {
  centre: number;
  unit: number;
  /** Without one, it serves every dimension that has no scale of its own. */
  dimension?: string;
}

/** Three digits, as is usual, but tied to no test. */
export const DEFAULT_SCALE: Scale = { centre: 550, unit: 80 };
const COMPREHENSION: Domain[] = ["listening", "reading"];

/** A scale score: `offset` plus the weighted sum of abilities. */
export interface ReportedScore {
  name: string;
  offset: number;
  weights: number[];
}

/** From "500,100" or "reading=500,100". Null for anything else. */
export function parseScale(text: string): Scale | null {
  const [, dimension, ...numbers] = /^(?:(.+)=)?\s*(-?[\d.]{1,12}),\s*([\d.]{1,12})$/.exec(text.trim()) ?? [];
  const [centre, unit] = numbers.map(Number);
  return Number.isFinite(centre) && unit > 0 ? { dimension, centre, unit } : null;
}

export const SCALE_ADVICE = "Write the center and a unit above zero, such as 500,100 or reading=500,100.";

/** Where each of `DOMAINS` is, if the dimensions are just those. */
export function domainPlaces(dimensions: string[]): number[] | null {
  const places = DOMAINS.map((domain) => dimensions.map(headerKey).indexOf(domain));
  return dimensions.length === DOMAINS.length && !places.includes(-1) ? places : null;
}

/** A score per dimension, then the composites, which are plain means of them. */
export function reportedScores(dimensions: string[], given: Scale[]): ReportedScore[] {
  const keys = dimensions.map(headerKey);
  for (const { dimension } of given) {
    if (dimension === undefined || keys.includes(headerKey(dimension))) continue;
    throw new InputError({
      message: `There is no dimension ${quote(dimension)} to give a scale.`,
      fix: `Choose from ${quoteList(dimensions)}.`,
    });
  }
  const shared = given.findLast(({ dimension }) => dimension === undefined) ?? DEFAULT_SCALE;
  const scales = keys.map(
    (key) => given.findLast(({ dimension }) => headerKey(dimension ?? "") === key) ?? shared,
  );
  const meanOf = (name: string, parts: string[]): ReportedScore => {
    const shares = keys.map((key) => (parts.includes(key) ? 1 / parts.length : 0));
    return {
      name,
      offset: scales.reduce((sum, { centre }, d) => sum + shares[d] * centre, 0),
      weights: scales.map(({ unit }, d) => shares[d] * unit),
    };
  };
  const isFree = (name: string) => !keys.includes(name);
  return [
    ...dimensions.map((name, d) => meanOf(name, [keys[d]])),
    ...(keys.length > 1 && isFree("overall") ? [meanOf("overall", keys)] : []),
    ...(!COMPREHENSION.some(isFree) && isFree("comprehension")
      ? [meanOf("comprehension", COMPREHENSION)]
      : []),
  ];
}

/** Whole points, unless the scale is so fine that they would hide the differences. */
export function digitsFor({ precision }: { precision: { typicalSe: number | null }[] }): number {
  return precision.some(({ typicalSe }) => typicalSe !== null && typicalSe < 2) ? 2 : 0;
}
