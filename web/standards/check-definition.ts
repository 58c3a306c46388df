// Definitions and rules that users write: what makes one unusable, in plain words.

import * as v from "valibot";
import { indices } from "../base/arrays.ts";
import { InputError } from "../base/problem.ts";
import { countOf, listed, quote } from "../base/wording.ts";
import { gradeLabel } from "./grades.ts";
import { type KindName, kindOf } from "./kinds.ts";
import { withProfileDefaults } from "./known-tests.ts";
import {
  DEFINITION_FIELDS,
  DOMAINS,
  isForGrade,
  LAST_GRADE,
  levelsOf,
  REQUIREMENT,
  type Requirement,
  type TestDefinition,
} from "./test-definition.ts";

type Row = { grades: [number, number] };

function overlapIn(rows: Row[], what: string): string | undefined {
  const grade = indices(LAST_GRADE + 1).find((one) => rows.filter((row) => isForGrade(row, one)).length > 1);
  return grade === undefined ? undefined : `Grade ${gradeLabel(grade)} is in two rows of ${what}`;
}

function overlapOf({ cuts = [], scales = [] }: TestDefinition): string | undefined {
  const rowsLike = (of: string, from: number) =>
    cuts
      .filter((table) => table.of === of && (table.from ?? 0) === from && !table.estimated)
      .flatMap(({ rows }) => rows);
  return [
    ...cuts.map(({ of, from = 0 }) =>
      overlapIn(rowsLike(of, from), `the cuts for ${of}${from ? ` from spring ${from}` : ""}`),
    ),
    ...scales.flatMap(({ from, links = [] }) =>
      links.map(({ of, rows }) => overlapIn(rows, `the link for ${of} in spring ${from}`)),
    ),
  ].find(Boolean);
}

function ladderFaultOf(test: TestDefinition): string | undefined {
  const { highest = 0, step } = levelsOf(test, DOMAINS[0]) ?? {};
  const levels = indices(highest + 1, 2);
  return test.scales || step !== 1 || test.cuts?.some((table) => table.levels.join() !== levels.join())
    ? `A test that is judged by domains has one scale, whole levels, and cuts for levels ${listed(levels.map(String))}`
    : undefined;
}

const onlyRouteOf = ({ rule }: TestDefinition) =>
  rule?.routes.length === 1 ? rule.routes[0].conditions : [];

function profileRuleFaultOf(test: TestDefinition): string | undefined {
  const [conditions, levels] = [
    onlyRouteOf(test),
    indices(Number(levelsOf(test, DOMAINS[0])?.highest) + 1, 2),
  ];
  const isPlain = conditions.every(({ count, level }) => !count && levels.includes(level));
  return isPlain && DOMAINS.every((name) => conditions.some(({ of }) => of.includes(name)))
    ? undefined
    : "The rule of a test that is judged by domains has one route, which names a level for every domain";
}

function ratingRuleFaultOf(test: TestDefinition): string | undefined {
  const [{ of = [], level = 0 } = {}, another] = onlyRouteOf(test);
  const highest = levelsOf(test, DOMAINS[0])?.highest;
  return test.bands?.length === highest && of.join() === "score" && level === highest && !another
    ? undefined
    : "A test with a rating has a band for each level, and its rule asks for the highest overall level";
}

const FAULTS: Record<KindName, (test: TestDefinition) => string | undefined> = {
  overall: ({ bands }) => bands && "Only a test that is judged by domains has bands",
  profile: (test) => ladderFaultOf(test) ?? profileRuleFaultOf(test),
  rating: (test) => ladderFaultOf(test) ?? ratingRuleFaultOf(test),
};

/** What contradicts the rest, and would make the standard unusable. */
export function contradictionIn(definition: TestDefinition): string | undefined {
  const test = withProfileDefaults(definition);
  const { scales } = test;
  if (scales?.some(({ from }, at) => at > 0 && from < scales[at - 1].from))
    return "The oldest scale comes first";
  return FAULTS[kindOf(test).name](test);
}

const faultOf = (test: TestDefinition): string | undefined => contradictionIn(test) ?? overlapOf(test);

export const TEST_DEFINITION = v.pipe(
  v.strictObject(DEFINITION_FIELDS),
  v.check(
    (test) => !faultOf(test),
    ({ input }) => `${faultOf(input)}`,
  ),
);

const KINDS: Record<string, string> = {
  string: "text in quotation marks",
  number: "a number",
  boolean: "true or false",
  array: "a list in square brackets",
  strict_tuple: "two numbers in square brackets",
  strict_object: "a group of fields in curly brackets",
  record: "a group of fields in curly brackets",
  integer: "a whole number",
  union: "a number, or a list of numbers",
};

function explain({ type, expected, input, message, requirement, path }: v.BaseIssue<unknown>): string {
  const given = typeof input === "string" ? quote(input) : typeof input === "object" ? "" : String(input);
  const instead = given && `, not ${given}`;
  if (type === "check") return `is at fault. ${message}`;
  if (path?.at(-1)?.origin === "key")
    return expected === "never" ? "is not known. Check its spelling" : "is missing";
  if (type === "min_value" || type === "max_value")
    return `must be ${requirement} or ${type === "min_value" ? "more" : "less"}${instead}`;
  if (type === "min_length") return `needs ${countOf(Number(requirement), "item")} or more`;
  if (type === "max_length") return `is longer than the limit of ${requirement}`;
  return `must be ${KINDS[type] ?? String(expected).replace(/[()]/g, "").replaceAll(" | ", " or ")}${instead}`;
}

/** Such as `"level" in item 2 of "conditions" in item 1 of "routes"`. */
function placeOf({ path }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) =>
    typeof key === "number" ? `item ${key + 1} of` : `${quote(String(key))} in`,
  );
  return steps
    .reverse()
    .join(" ")
    .replace(/ (in|of)$/, "");
}

function checked<Value>(schema: v.GenericSchema<Value>, json: unknown, what: string, file?: string): Value {
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const place = placeOf(issue);
  throw new InputError({
    file,
    message: `${what} cannot be used${!place && issue.type === "check" ? `. ${issue.message}` : `: ${place || "it"} ${explain(issue)}`}.`,
    fix: "Correct it, following the examples in the manual's reference page.",
  });
}

export function checkedDefinition(json: unknown, file?: string): TestDefinition {
  return checked(TEST_DEFINITION, json, "The test's definition", file);
}

export function checkedRule(json: unknown, file?: string): Requirement {
  return checked(REQUIREMENT, json, "The exit rule", file);
}
