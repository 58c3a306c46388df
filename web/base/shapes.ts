// Bounded numbers and lists, for the schemas of files that come from outside.

import * as v from "valibot";

export const between = (low: number, high: number) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));

export const whole = (low: number, high: number) => v.pipe(between(low, high), v.integer());

export const listOf = <Item extends v.GenericSchema>(item: Item, most: number, fewest = 0) =>
  v.pipe(v.array(item), v.minLength(fewest), v.maxLength(most));
