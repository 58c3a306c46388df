// Which state the students are in, and the test that it gives.

import { type Cohort, DOMAINS } from "../../cohort/cohort.ts";
import { testOfState } from "../../standards/known-tests.ts";
import { onlyStateGiving, type State, stateNamed } from "../../standards/states.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { canBeJudged } from "../columns/mapping.ts";
import type { Sheet } from "./sheet.ts";
import type { Source } from "./source.ts";

/** Where every row that names a state names the same one. */
function stateOfFiles(source: Source): State | undefined {
  const named = new Set<State>();
  source.eachFound(
    "state",
    () => (text) => stateNamed(text) ?? null,
    (state) => named.add(state),
  );
  return named.size === 1 ? [...named][0] : undefined;
}

function hasScoresWithin(source: Source, [lowest, highest]: [number, number]): boolean {
  let balance = 0;
  for (const role of ["score", ...DOMAINS] as const) {
    source.eachFound(
      role,
      () => (text) => Number(text) || null,
      (score) => {
        balance += score >= lowest && score <= highest ? 1 : -1;
      },
    );
  }
  return balance >= 0;
}

/** The test that a sheet holds if nothing names one. A state that only the files name may be an address, so its test must suit the scores. */
export function statesTestOf(
  source: Source,
  options: ReadOptions,
): { from: number; testFor(sheet: Sheet): TestDefinition | undefined } | null {
  const isNamed =
    options.test !== undefined || options.definition || source.keptSheets.every(({ layout }) => layout?.test);
  const state = isNamed ? undefined : (stateNamed(options.state) ?? stateOfFiles(source));
  if (!state) return null;
  const test = testOfState(state);
  if (!options.state && !(test.range && hasScoresWithin(source, test.range))) return null;
  return {
    from: state.testFrom ?? 0,
    testFor: ({ mapping }) => (!test.id || canBeJudged(test, mapping) ? test : undefined),
  };
}

/** The one that was chosen, else the files' own, else the only one that gives their test. */
export function settleState(
  source: Source,
  { standard }: Pick<Cohort, "standard">,
  options: ReadOptions,
): string | null {
  const [chosen, own] = [stateNamed(options.state), stateOfFiles(source) ?? onlyStateGiving(standard)];
  if (chosen && own && chosen !== own)
    source.ledger.note(
      `The files are from ${own.name}, and the state in force is ${chosen.name}. Change it if that is wrong.`,
    );
  return (chosen ?? own)?.code ?? null;
}
