// The tests that are built in: every file in tests/. No other code names one.

import * as v from "valibot";
import { InputError } from "../base/problem.ts";
import type { TestDefinition } from "./test-definition.ts";

export const BUILT_IN_TESTS = Object.values(
  import.meta.glob<TestDefinition>("./tests/*.json", { eager: true, import: "default" }),
);

export const DEFAULT_TEST = BUILT_IN_TESTS.find(({ isDefault }) => isDefault) as TestDefinition;

/** The user's own takes the place of a built-in one with its id. */
export function testsOnOffer(own?: TestDefinition): TestDefinition[] {
  return own ? [own, ...BUILT_IN_TESTS.filter(({ id }) => id !== own.id)] : BUILT_IN_TESTS;
}

/** A test of which only the files can tell anything. */
export function undefinedTest(name: string, judgedBy: TestDefinition["judgedBy"]): TestDefinition {
  return { id: "", name, judgedBy };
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

/** A definition or a rule that a user wrote. */
export function checked<Value>(schema: v.GenericSchema<Value>, json: unknown, what: string): Value {
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const path = v.getDotPath(issue);
  throw new InputError({
    message: `${what} cannot be used${path ? `, because of "${path}"` : ""}. ${issue.message}.`,
    fix: "Correct it, following the examples in the manual's page on tests.",
  });
}
