// Each state's test, exit rule, targets and long-term years, as far as a source gives them.

import rows from "./states.json" with { type: "json" };
import type { Requirement, TestDefinition } from "./test-definition.ts";

export interface State {
  /** The postal code. */
  code: string;
  name: string;
  /** The id of its test. Null for one without a definition, which `testName` names. */
  test: string | null;
  testName?: string;
  /** The first spring of that test, where the state gave another before. */
  testFrom?: number;
  /** With neither of these, no firm source gives its exit rule. */
  rule?: Requirement;
  exitsByTest?: boolean;
  note?: string;
  /** The id of its rule for yearly targets. */
  target?: string;
  longTermYears?: number;
  sources: string[];
  /** What the sources say of their own dates. */
  dated: string;
}

export const STATES = rows as State[];

const asId = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");

/** As the command line writes it, such as `new-mexico`. */
export const idOfState = ({ name }: State): string => asId(name);

/** By its name or its code, in any case. */
export function stateNamed(text: string | null | undefined): State | undefined {
  const id = asId(text ?? "");
  return STATES.find((state) => idOfState(state) === id || asId(state.code) === id);
}

/** A test without a definition is taken for the state's, unless the files call it something else. */
export function givesTest(
  { test, testName = "" }: State,
  { id, name }: Pick<TestDefinition, "id" | "name">,
): boolean {
  return test === null ? id === "" && asId(name || testName).includes(asId(testName)) : test === id;
}

/** A test that only one state gives tells the state. */
export function onlyStateGiving({ id }: TestDefinition): State | undefined {
  const [state, another] = STATES.filter(({ test }) => test === id);
  return another ? undefined : state;
}

/** Its exit rule as a preset, if it has one of its own. */
export function presetOf(state: State): Requirement | undefined {
  return state.rule && { id: idOfState(state), name: state.name, state: state.code, ...state.rule };
}
