// What the user must know of their state: where its rules do not apply, or are not known.

import type { Problem } from "../../base/problem.ts";
import { listed } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { testOfState } from "../../standards/known-tests.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import { givesTest, stateNamed } from "../../standards/states.ts";
import { lackingParts } from "./choose-requirement.ts";

/** Why there is no exit rule, for a test whose rule is the state's to set. Null for any other. */
export function whyNoRule(cohort: Cohort): Problem | null {
  const { standard } = cohort;
  const state = stateNamed(cohort.state);
  if (!state || !givesTest(state, standard)) {
    return standard.rules
      ? {
          message: `The level that exits on ${standard.name} differs by state.`,
          fix: "Choose your state, or the overall level that exits.",
          option: "state",
        }
      : null;
  }
  if (state.exitsByTest) return null;
  return state.rule
    ? {
        message: `${state.name}'s exit rule is ${describeRoutes(standard, state.rule.routes)}, and the files give no level for ${listed(lackingParts(cohort, state.rule))}.`,
        fix: "Add those columns, or choose an overall level as the exit rule.",
        option: "exitRule",
      }
    : {
        message: `No firm source was found for ${state.name}'s exit rule.`,
        fix: "Choose the overall level that exits.",
        option: "exitRule",
      };
}

/** `standard` is the cohort's as it was read, which has a rule only if the test has its own. */
export function stateNotes({ standard, state: code }: Cohort): string[] {
  const state = stateNamed(code);
  if (!state) return [];
  const given = testOfState(state).name;
  if (!givesTest(state, standard)) {
    return [
      `${state.name} gives ${given}, and these scores are from ${standard.name || "an unnamed test"}. So its exit rule and targets are not used.`,
    ];
  }
  return [
    ...(standard.rule && !state.exitsByTest
      ? [
          `No firm source was found for ${state.name}'s exit rule, so ${standard.name}'s own is used. Confirm that it is your state's.`,
        ]
      : []),
    ...(state.note ? [state.note] : []),
  ];
}
