import { quote } from "../../base/wording.ts";
import type { Complaint } from "../cells/cells.ts";

/** P(answer >= categories[k]) = logistic(slopes'ability + intercepts[k - 1]). */
export interface ItemParameters {
  item: string;
  slopes: number[];
  /** Empty for an item that could not be calibrated, which scoring passes over. */
  intercepts: number[];
  guessing: number;
  /** The answers as the file writes them, from lowest to highest. */
  categories: number[];
}

export interface ItemSet {
  dimensions: string[];
  items: ItemParameters[];
  means: number[];
  sds: number[];
  /** Null when the file does not say. */
  correlations: number[][] | null;
  simulated: boolean;
}

const STEEPEST_SLOPE = 50;
const LARGEST_INTERCEPT = 500;

export type ItemComplaint = Complaint & { part: keyof ItemParameters };

export function checkItem({
  item,
  slopes,
  intercepts,
  guessing,
  categories,
}: ItemParameters): ItemComplaint | null {
  if (intercepts.length === 0) return null;
  const about = (part: keyof ItemParameters, what: string, fix: string) => ({
    part,
    message: `${quote(item)} ${what}.`,
    fix,
  });
  const logistic = "Give slopes and intercepts on the logistic scale, for abilities with an SD near 1.";
  if (slopes.every((slope) => slope === 0))
    return about("slopes", "has no slope", "Give it one, or delete the item.");
  if (slopes.some((slope) => Math.abs(slope) > STEEPEST_SLOPE))
    return about("slopes", "has too large a slope", logistic);
  if (intercepts.some((value) => Math.abs(value) > LARGEST_INTERCEPT)) {
    return about("intercepts", "has too large an intercept", logistic);
  }
  if (intercepts.some((value, index) => index > 0 && value >= intercepts[index - 1])) {
    const fix = "Each must be below the one before. If these are difficulties b, write d = -slope × b.";
    return about("intercepts", "has intercepts that do not decrease", fix);
  }
  if (guessing < 0 || guessing >= 1 || (guessing > 0 && intercepts.length > 1)) {
    const fix = "Give a chance from 0 to below 1, and for right/wrong items only.";
    return about("guessing", `cannot have a guessing chance of ${guessing}`, fix);
  }
  const rising = categories.every(
    (label, index) => Number.isInteger(label) && label > (categories[index - 1] ?? -1),
  );
  if (!rising || categories.length !== intercepts.length + 1) {
    const fix = `List ${intercepts.length + 1} whole numbers in rising order, such as 0 1 3.`;
    return about("categories", "has categories that do not fit its intercepts", fix);
  }
  return null;
}

export function countedFromZero(intercepts: number[]): number[] {
  return [...intercepts.keys(), intercepts.length];
}
