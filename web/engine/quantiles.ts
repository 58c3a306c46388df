import type { Engine } from "./engine.ts";
import type { Numbers } from "./values.ts";

export function quantilesOf(engine: Engine, values: Numbers, probabilities: number[]): number[] {
  const group = new Int32Array(values.length);
  return [...engine.quantilesByGroup({ values, group, groups: 1, probabilities }).values];
}

export function quartilesOf(engine: Engine, values: Numbers): number[] {
  return quantilesOf(engine, values, [0.25, 0.5, 0.75]);
}
