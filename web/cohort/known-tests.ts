// The tests that are built in: every file in tests/. No other code names one.

import * as v from "valibot";
import { indices } from "../base/arrays.ts";
import { InputError } from "../base/problem.ts";
import { DOMAINS, LAST_GRADE } from "./cohort.ts";
import { type DomainCuts, levelCutsIn } from "./cuts.ts";
import { joinPeriods, mapPeriods } from "./periods.ts";
import { isForGrade, type TestDefinition } from "./test-definition.ts";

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

/** The cuts of a test that is judged by domains. Some grades and domains may have none. */
export function domainCutsOf({ cuts = [] }: TestDefinition): DomainCuts {
  const springs = [...new Set([0, ...cuts.map(({ from = 0 }) => from)])].sort((a, b) => a - b);
  const newestFirst = cuts.toSorted((a, b) => (b.from ?? 0) - (a.from ?? 0));
  const rowsIn = (spring: number): DomainCuts["rows"] =>
    indices(LAST_GRADE + 1).flatMap((grade) =>
      DOMAINS.flatMap((domain) =>
        newestFirst
          .filter(({ of, from = 0 }) => of === domain && from <= spring)
          .flatMap(({ rows, source }) =>
            rows
              .filter((row) => isForGrade(row, grade))
              .map(({ cuts: [two, three, four, five] }): DomainCuts["rows"][number] => ({
                grade,
                domain,
                lowestScores: [two, three, four, five],
                source,
              })),
          )
          .slice(0, 1),
      ),
    );
  return joinPeriods<DomainCuts>(
    springs.map((spring) => ({ from: spring || null, table: { kind: "domains", rows: rowsIn(spring) } })),
  );
}

/** The rows of `own` fill in or replace the test's. */
export function withDomainCutsOf(test: TestDefinition, own: DomainCuts): DomainCuts {
  const { rows } = domainCutsOf(test);
  return mapPeriods(
    own,
    (table): DomainCuts => ({
      kind: "domains",
      rows: [...rows.filter(({ grade, domain }) => !levelCutsIn(table, grade, domain)), ...table.rows],
    }),
  );
}
