import { indices } from "../../base/arrays.ts";
import type { Engine } from "../../engine/engine.ts";
import type { ItemSet } from "../../io/items/item-set.ts";
import { matrixOfRows, rowsOfMatrix } from "./matrices.ts";

const ABILITIES = indices(41).map((step) => (step - 20) / 5);

/** Each curve has a value per entry of `abilities`. */
export interface Curves {
  abilities: number[];
  /** The chance of each category. */
  items: { item: string; categories: number[]; chances: number[][] }[];
  /** Per dimension. */
  information: number[][];
}

export function curvesOf(engine: Engine, { items, means, sds }: ItemSet, correlations: number[][]): Curves {
  const usable = items.filter(({ intercepts }) => intercepts.length > 0);
  const bank = { items: usable, means, sds, correlation: matrixOfRows(correlations) };
  const curves = engine.itemCurves({ bank, abilities: ABILITIES });
  return {
    abilities: ABILITIES,
    items: usable.map(({ item, categories }, index) => ({
      item,
      categories,
      chances: rowsOfMatrix(curves.categories[index]),
    })),
    information: rowsOfMatrix(curves.information),
  };
}
