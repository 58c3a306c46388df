import SECOND_TESTS from "./second-tests.json";
import { presetOf, STATES, type State } from "./states.ts";
import type { TestDefinition } from "./test-definition.ts";

function withStatesRules(test: TestDefinition): TestDefinition {
  const presets = STATES.flatMap((state) => (state.test === test.id && presetOf(state)) || []);
  return presets.length > 0 ? { ...test, rules: [...(test.rules ?? []), ...presets] } : test;
}

export const BUILT_IN_TESTS = Object.values(
  import.meta.glob<TestDefinition>("./tests/*.json", { eager: true, import: "default" }),
).map(withStatesRules);

export const DEFAULT_TEST = BUILT_IN_TESTS.find(({ isDefault }) => isDefault) as TestDefinition;

/** Those that are judged by their domains. */
export const PROFILE_TESTS = BUILT_IN_TESTS.filter(({ bands }) => bands);

/** A test that is judged by domains, and names no bands of its own, is judged as the default test is. */
export function withProfileDefaults<Test extends TestDefinition>(test: Test): Test {
  if (test.judgedBy !== "domains") return test;
  const { bands, rule, levels } = DEFAULT_TEST;
  const usual = { highest: Number(levels?.highest), step: 1 as const };
  return test.bands
    ? { levels: usual, rule, ...test }
    : { rule, ...test, bands, levels: { ...test.levels, ...usual }, domainLevels: undefined };
}

/** The user's own takes the place of a built-in one with its id. */
export function testsOnOffer(own?: TestDefinition): TestDefinition[] {
  return own
    ? [withProfileDefaults(own), ...BUILT_IN_TESTS.filter(({ id }) => id !== own.id)]
    : BUILT_IN_TESTS;
}

/** A test of which only the files can tell anything. */
export function undefinedTest(name: string, judgedBy: TestDefinition["judgedBy"]): TestDefinition {
  return withProfileDefaults({ id: "", name, judgedBy });
}

export function testOfState({ test, testName = "" }: State): TestDefinition {
  return BUILT_IN_TESTS.find(({ id }) => id === test) ?? undefinedTest(testName, "overall");
}

const wordsOf = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\d+/gu) ?? []).map((word) => word.toLowerCase());

/** Whether some of the text's words spell the name. Case and spacing do not matter, but part of a word is no mention. */
export function mentions(text: string, name: string): boolean {
  const [words, wanted] = [wordsOf(text), wordsOf(name).join("")];
  return words.some((_, first) => {
    let spelled = "";
    for (let at = first; at < words.length && spelled.length < wanted.length; at++) spelled += words[at];
    return wanted !== "" && spelled === wanted;
  });
}

export function testMentionedIn(text: string, tests = BUILT_IN_TESTS): TestDefinition | undefined {
  return tests.find(({ name, knownAs = [] }) => [name, ...knownAs].some((one) => mentions(text, one)));
}

/** The name of a test that exit may need beside the English one. */
export function secondTestIn(text: string): string | null {
  return SECOND_TESTS.find(({ knownAs }) => knownAs.some((name) => mentions(text, name)))?.name ?? null;
}
