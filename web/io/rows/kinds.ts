// How each kind of test is read from the rows.

import { InputError } from "../../base/problem.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { hasEveryDomain, keepScoresInUse } from "../columns/mapping.ts";
import { type ExitLevels, exitLevelsOf } from "./read-outcomes.ts";
import { readOverall, readRatings, readScores, readStatuses } from "./read-scores.ts";
import type { Records } from "./record-columns.ts";
import type { Sheet } from "./sheet.ts";
import type { Source } from "./source.ts";

interface Reader {
  /** Whether a sheet that names the test has the columns for it. */
  suits(sheet: Sheet, options: ReadOptions): boolean;
  /** Once the test is chosen. */
  settleColumns(source: Source, options: ReadOptions): void;
  scores(source: Source, test: TestDefinition, grades: Float32Array): Pick<Records, "scores" | "parts">;
  statuses(source: Source, test: TestDefinition): Records["status"];
  /** Null where exits are left to the rule, which also knows of exempt domains. */
  exitLevels(tests: Pick<Records, "scores" | "status">, test: TestDefinition): ExitLevels | null;
}

const PROFILE: Reader = {
  suits: ({ mapping }) => hasEveryDomain(mapping),
  settleColumns: forgetOverall,
  scores: (source, test, grades) => ({ scores: readScores(source, test, grades, DOMAINS), parts: {} }),
  statuses: readStatuses,
  exitLevels: () => null,
};

const READERS: Record<KindName, Reader> = {
  overall: {
    suits: () => true,
    settleColumns() {},
    scores: readOverall,
    statuses: readStatuses,
    exitLevels: exitLevelsOf,
  },
  profile: PROFILE,
  rating: {
    ...PROFILE,
    // Its cuts are learned from its levels, so without them it is like any test that has no definition.
    suits: ({ mapping }, { test, cuts, definition }) =>
      (hasEveryDomain(mapping, "_level") && test !== null) ||
      (hasEveryDomain(mapping) && Boolean(cuts || definition)),
    settleColumns(source, options) {
      takeLevelAsRating(source);
      forgetOverall(source, options);
    },
    statuses: readRatings,
  },
};

export const readerFor = (test: TestDefinition): Reader => READERS[kindOf(test).name];

function takeLevelAsRating({ keptSheets }: Source): void {
  for (const { mapping, columns } of keptSheets) {
    const [place, column] = [mapping.get("level"), columns.get("level")];
    if (!place || !column || columns.has("status")) continue;
    mapping.set("status", place);
    columns.set("status", column);
  }
}

function forgetOverall({ keptSheets }: Source, { newScales = [] }: ReadOptions): void {
  if (newScales.length > 0) {
    throw new InputError({
      message:
        "A change of scale was named, but this test is judged by its domains, each against its own cuts.",
      fix: 'Leave it out, and give the new cuts in a cuts file with a column "from".',
    });
  }
  for (const { mapping, columns } of keptSheets) {
    keepScoresInUse(mapping, false);
    for (const field of columns.keys()) if (!mapping.has(field)) columns.delete(field);
  }
}
