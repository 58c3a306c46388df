// Between the engine's vector of parameters and its named blocks. Only the engine knows their order.
import type { ParameterBlocks, Segment } from "./generated/engine.js";

type WithLists<Shape, Value> = Shape extends Segment
  ? Value[]
  : { [Name in keyof Shape]: WithLists<Shape[Name], Value> };

/** A value for each parameter, by block. */
export type ByBlock<Value> = WithLists<ParameterBlocks, Value>;

const isSegment = (node: object): node is Segment => "start" in node;

export function splitIntoBlocks<Value>(blocks: ParameterBlocks, vector: Value[]): ByBlock<Value> {
  const split = (node: object): unknown => {
    if (isSegment(node)) return vector.slice(node.start, node.start + node.size);
    if (Array.isArray(node)) return node.map(split);
    return Object.fromEntries(Object.entries(node).map(([name, inner]) => [name, split(inner)]));
  };
  return split(blocks) as ByBlock<Value>;
}

/** Throws if a block does not have the size that the engine gives it. */
export function joinBlocks<Value>(blocks: ParameterBlocks, values: ByBlock<Value>): Value[] {
  const vector: Value[] = [];
  const join = (node: object, given: unknown, path: string): void => {
    if (!isSegment(node)) {
      for (const [name, inner] of Object.entries(node))
        join(inner, (given as Record<string, unknown>)?.[name], `${path}.${name}`);
    } else if (Array.isArray(given) && given.length === node.size) {
      for (const [at, value] of given.entries()) vector[node.start + at] = value;
    } else throw new Error(`${path} needs ${node.size} values.`);
  };
  join(blocks, values, "parameters");
  return vector;
}
