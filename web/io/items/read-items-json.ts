import { InputError } from "../../base/problem.ts";
import { quote } from "../../base/wording.ts";
import { MOST_DIMENSIONS } from "../../engine/generated/constants.ts";
import { checkItem, countedFromZero, type ItemParameters, type ItemSet } from "./item-set.ts";

type Fields = Record<string, unknown>;

const SAVE_AGAIN = "Use a calibration that Exitcast saved as JSON, or a CSV file of slopes and intercepts.";

/** What `calibrate` writes. Only dimensions, and each item's name, slopes and intercepts, must be there. */
export function readItemsJson(file: string, text: string): ItemSet {
  const refuse = (message: string, fix = SAVE_AGAIN): never => {
    throw new InputError({ file, message, fix });
  };
  const list = (value: unknown, what: string, length?: number): unknown[] =>
    Array.isArray(value) && value.length === (length ?? value.length)
      ? value
      : refuse(`${what} must be a list${length === undefined ? "" : ` of ${length}`}.`);
  const number = (value: unknown, what: string): number =>
    Number.isFinite(value) ? (value as number) : refuse(`${what} must hold numbers only.`);
  const numbers = (value: unknown, what: string, length?: number): number[] =>
    list(value, what, length).map((entry) => number(entry, what));
  const names = (values: unknown[], what: string): string[] =>
    values.length > 0 &&
    values.every((name) => typeof name === "string") &&
    new Set(values).size === values.length
      ? values
      : refuse(`There must be ${what}, each with a name of its own.`);

  const saved = parse(text) ?? refuse("The file is not complete JSON.");
  if (saved.converged === false)
    refuse("This calibration did not converge.", "Mend the design, and calibrate again.");
  const dimensions = names(list(saved.dimensions, '"dimensions"'), "dimensions");
  const size = dimensions.length;
  if (size > MOST_DIMENSIONS) refuse(`There are more than ${MOST_DIMENSIONS} dimensions.`);
  const entries = list(saved.items, '"items"').map((entry) => (entry ?? {}) as Fields);
  const items = names(
    entries.map(({ item }) => item),
    "items",
  ).map((item, index): ItemParameters => {
    const entry = entries[index];
    const intercepts = numbers(entry.intercepts, `The intercepts of ${quote(item)}`);
    const whole = {
      item,
      slopes: numbers(entry.slopes, `The slopes of ${quote(item)}`, size),
      intercepts,
      guessing: number(entry.guessing ?? 0, `The guessing of ${quote(item)}`),
      categories: numbers(
        entry.categories ?? countedFromZero(intercepts),
        `The categories of ${quote(item)}`,
      ),
    };
    const complaint = checkItem(whole);
    return complaint ? refuse(complaint.message, complaint.fix) : whole;
  });
  const means = numbers(saved.means ?? dimensions.map(() => 0), '"means"', size);
  const sds = numbers(saved.sds ?? dimensions.map(() => 1), '"sds"', size);
  if (sds.some((sd) => sd < 0.01 || sd > 10) || means.some((mean) => Math.abs(mean) > 10)) {
    refuse('"means" must lie within 10 of zero, and "sds" from 0.01 to 10.');
  }
  const correlations = saved.correlations
    ? list(saved.correlations, '"correlations"', size).map((row) =>
        numbers(row, 'Each row of "correlations"', size),
      )
    : null;
  return { dimensions, items, means, sds, correlations, simulated: saved.simulated === true };
}

function parse(text: string): Fields | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
