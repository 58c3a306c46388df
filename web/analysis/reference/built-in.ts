// What is known of a test's growth before any file is read.

import * as v from "valibot";
import { between, listOf } from "../../base/shapes.ts";
import type { GrowthTable } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";

export interface AboutReference {
  /** It follows "Chances rest on". */
  name: string;
  source: string;
}

export interface TableReference extends AboutReference {
  kind: "table";
  /** One in which scores were reported on the table's scale. */
  spring: number;
  table: GrowthTable;
}

const points = between(-1e6, 1e6);
const alongScores = listOf(points, 200);
const CURVE = v.object({ from: points, step: points, means: alongScores, sds: alongScores });

/** As JSON holds it, from grade 1. */
export const GROWTH_TABLE = v.pipe(
  v.array(
    v.object({
      usual: points,
      givenOne: CURVE,
      givenTwo: v.optional(v.object({ last: CURVE, before: CURVE })),
    }),
  ),
  v.maxLength(12),
);

export function tableOf(grades: v.InferOutput<typeof GROWTH_TABLE>): GrowthTable {
  const curveOf = ({ means, sds, ...steps }: v.InferOutput<typeof CURVE>) => ({
    ...steps,
    means: Float64Array.from(means),
    sds: Float64Array.from(sds),
  });
  return {
    grades: grades.map(({ usual, givenOne, givenTwo }) => ({
      usual,
      givenOne: curveOf(givenOne),
      givenTwo: givenTwo && { last: curveOf(givenTwo.last), before: curveOf(givenTwo.before) },
    })),
  };
}

type Published = Omit<TableReference, "kind" | "table"> & {
  test: string;
  grades: v.InferOutput<typeof GROWTH_TABLE>;
};

const BUILT_IN = Object.values(
  import.meta.glob<Published>("./*-growth.json", { eager: true, import: "default" }),
);

/** A table knows the overall score, so it cannot serve a rule that asks for a second test. */
export function builtInReferenceFor({ cohort }: Pick<Observed, "cohort">): TableReference | null {
  const found = BUILT_IN.find(({ test }) => test === cohort.standard.id);
  if (!found || cohort.scores.length > 1 || cohort.standard.secondTest) return null;
  const { name, source, spring, grades } = found;
  return { kind: "table", name, source, spring, table: tableOf(grades) };
}
