// The scores that `score` writes are posterior means, and growth needs scores that are true score plus error.

import { InputError } from "../../base/problem.ts";
import type { Cohort, ScoreColumn } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { InspectedFile } from "../../io/columns/inspect-columns.ts";
import { ANSWERED_HEADER } from "./exports.ts";
import { matrixOfRows } from "./matrices.ts";

export function holdPosteriorMeans(files: InspectedFile[]): boolean {
  const results = files.filter(({ kind }) => kind === "results");
  const own = results.filter(({ headers }) => headers.includes(ANSWERED_HEADER));
  const other = results.find((file) => !own.includes(file));
  if (own.length === 0 || !other) return own.length > 0;
  throw new InputError({
    file: other.name,
    message: `${own[0].name} holds scores that Exitcast estimated, and this file does not, so their standard errors mean different things.`,
    fix: `Score both years here. If this file was scored here, put back its column "${ANSWERED_HEADER}".`,
  });
}

/** Each year and grade is taken to have been scored by itself. */
export function withoutShrinkage(
  engine: Engine,
  { grade, year }: Cohort,
  columns: ScoreColumn[],
): ScoreColumn[] {
  const groups = new Map<string, number[]>();
  grade.forEach((own, row) => {
    const key = `${year?.[row]} ${own}`;
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  });
  const raw = columns.map((column) => ({
    ...column,
    values: column.values.slice(),
    errors: new Float64Array(grade.length),
  }));
  for (const rows of groups.values()) {
    const table = (part: "values" | "errors") =>
      matrixOfRows(rows.map((row) => columns.map((column) => column[part]?.[row] ?? Number.NaN)));
    const found = engine.undoShrinkage({ scores: table("values"), errors: table("errors") });
    rows.forEach((row, at) => {
      const [scores, errors] = [matrixRow(found.scores, at), matrixRow(found.errors, at)];
      raw.forEach((column, index) => {
        // A group of one has no spread to go by, and gets no percentile either way.
        if (!Number.isNaN(scores[index])) column.values[row] = scores[index];
        column.errors[row] = errors[index];
      });
    });
  }
  return raw;
}
