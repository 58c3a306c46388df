import { DOMAINS, PARTS } from "../../cohort/cohort.ts";
import { kindOf } from "../../standards/kinds.ts";
import { testMentionedIn, testOfState, testsOnOffer } from "../../standards/known-tests.ts";
import { stateNamed } from "../../standards/states.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { findColumns, headerKey } from "../formats/table.ts";
import {
  DISTRICT_HEADERS,
  LOOSE_HEADERS,
  NOT_A_SCORE,
  type ReadOptions,
  ROLES,
  type Role,
  SIMULATED_HEADER,
  SUBJECT_HEADER,
  USUAL_HEADERS,
} from "./columns.ts";
import type { Layout } from "./layouts/layout.ts";
import { marksOf } from "./layouts/marks.ts";
import { matchColumns } from "./layouts/recognise.ts";

export type Field =
  | Role
  | "state"
  | "school_code"
  | "time"
  | "simulated"
  | "enrolled_grade"
  | "role"
  | "district"
  | `filter:${string}`
  | `covariate:${string}`
  | `mark:${number}`
  | `subject:${number}`;

/** The columns that hold each field. A row uses the first that it fills. */
export type Mapping = Map<Field, number[]>;

// Columns that people add to a vendor's export by hand.
const GUESSED_IN_A_LAYOUT: Role[] = [
  "student",
  "school",
  "year",
  "date",
  "grade",
  "exited",
  "entry",
  "exit_date",
];
// A test that is judged by its domains has no such composites.
const COMPOSITE = /literacy|^oral/;
const SOCIAL_SECURITY = /^ss\s*#/i;

/** The user's choices, then the layout's columns, then guesses. What is missing is left for `checkMappings`. */
export function mapColumns(headers: string[], options: ReadOptions, layout: Layout | null = null): Mapping {
  const { columns = {}, time, covariates = [] } = options;
  const keys = headers.map(headerKey);
  const mapping: Mapping = new Map();
  const assign = (field: Field, header: string | null | undefined) => {
    const found = header ? findColumns(headers, header) : [];
    if (found.length > 0) mapping.set(field, [found[0]]);
  };
  const isOpen = (role: Role) => !mapping.has(role) && columns[role] !== null;
  const freeMatches = (patterns: string[]) => {
    const taken = new Set([...mapping.values()].flat());
    const matches = patterns.flatMap((pattern) => matchColumns(keys, pattern));
    return [...new Set(matches)].filter((index) => !taken.has(index));
  };

  for (const role of ROLES) assign(role, columns[role]);
  const tests = testsOnOffer(options.definition);
  const named = options.test === undefined ? options.definition : tests.find(({ id }) => id === options.test);
  const state = layout ? undefined : stateNamed(options.state);
  const expected = named ?? (state && testOfState(state));
  const hints = layout || columns.score === null || mapping.has("score") ? [] : headers;
  const likely = [expected, ...hints.map((header) => testMentionedIn(header, tests))];
  const wanted = [
    ...likely.flatMap((test) => (test ? kindOf(test).judged : [])),
    ...(named ? kindOf(named).implied : []),
  ];
  const prefersScore =
    mapping.has("score") ||
    options.test === null ||
    hints.some((_, index) => COMPOSITE.test(keys[index])) ||
    wanted.includes("score");
  // The layout's level and standard error are those of its own score.
  const stale: string[] = usesOtherScore(headers, mapping, layout) ? ["level", "score_se"] : [];
  for (const [role, patterns] of Object.entries(layout?.columns ?? {}) as [Role, string[]][]) {
    const found = isOpen(role) && !stale.includes(role) ? freeMatches(patterns) : [];
    if (found.length > 0) mapping.set(role, found);
  }
  for (const role of layout ? GUESSED_IN_A_LAYOUT : ROLES) {
    if (!isOpen(role) || layout?.columns[role]?.length === 0) continue;
    const [guess] = freeMatches(USUAL_HEADERS[role]);
    if (guess !== undefined) mapping.set(role, [guess]);
  }
  for (const [role, patterns] of Object.entries(layout ? {} : LOOSE_HEADERS) as [Role, string[]][]) {
    const matches = patterns.map((pattern) =>
      freeMatches([pattern]).filter((i) => !NOT_A_SCORE.test(keys[i]) && !SOCIAL_SECURITY.test(headers[i])),
    );
    const guess = matches.find((found) => found.length > 0);
    if (isOpen(role) && guess?.length === 1) mapping.set(role, guess);
  }
  // Where a column names each row's test, its rows will tell whether the overall score counts.
  if (!layout || !(mapping.has("score") || layout.leaveOut))
    keepScoresInUse(mapping, prefersScore || (mapping.has("test") && !named));
  // Beside a column that says who exited, an "exit date" may well be that of leaving the school.
  if (
    mapping.has("exited") &&
    mapping.has("grade") &&
    !columns.exit_date &&
    scoreColumnsOf(mapping).length > 0
  )
    mapping.delete("exit_date");
  if (!/last|surname/.test(keys[mapping.get("name")?.[0] ?? -1] ?? "")) mapping.delete("first_name");

  const [district] = mapping.has("school") ? freeMatches(DISTRICT_HEADERS) : [];
  if (district !== undefined) mapping.set("district", [district]);
  const [namesState] = mapping.has("state") ? [] : freeMatches(["state", "state abbreviation", "state code"]);
  if (namesState !== undefined) mapping.set("state", [namesState]);
  assign("time", time);
  assign("simulated", SIMULATED_HEADER);
  for (const name of covariates) assign(`covariate:${name}`, name);
  for (const [index, { header }] of marksOf(layout).entries()) assign(`mark:${index}`, header);
  if (!layout && mapping.has("score")) {
    const taken = new Set([...mapping.values()].flat());
    keys.forEach((key, index) => {
      if (SUBJECT_HEADER.test(key) && !taken.has(index)) mapping.set(`subject:${index}`, [index]);
    });
  }
  return mapping;
}

export const hasEveryDomain = (mapping: Mapping, ending: "" | "_level" = ""): boolean =>
  DOMAINS.every((domain) => mapping.has(`${domain}${ending}`));

export function canBeJudged(test: TestDefinition, mapping: Mapping): boolean {
  return kindOf(test)
    .indispensable(test)
    .every((name) => mapping.has(name));
}

/** Domains stay beside an overall score as its parts, but only all four: a lone "Reading" may be another subject. */
export function keepScoresInUse(mapping: Mapping, prefersScore: boolean): void {
  const forget = (fields: Field[]) => {
    for (const field of fields) mapping.delete(field);
  };
  if (!mapping.has("score") || (!prefersScore && hasEveryDomain(mapping))) {
    forget(["score", "score_se", "score2", "score2_se"]);
    if (!prefersScore) forget(["level"]);
    return;
  }
  if (!hasEveryDomain(mapping)) forget(DOMAINS.flatMap((domain): Field[] => [domain, `${domain}_se`]));
  if (!hasEveryDomain(mapping, "_level")) forget(DOMAINS.map((domain): Field => `${domain}_level`));
}

export const PART_FIELDS = PARTS.flatMap((part): Field[] => [part, `${part}_level`]);

/** Whether the user chose a score other than the one that the layout's levels and cuts are for. */
export function usesOtherScore(headers: string[], mapping: Mapping, layout: Layout | null): boolean {
  const chosen = headers[mapping.get("score")?.[0] ?? -1];
  if (!layout || chosen === undefined) return false;
  return !layout.columns.score?.some((pattern) => matchColumns([headerKey(chosen)], pattern).length > 0);
}

export function scoreColumnsOf(mapping: Mapping): number[] {
  return (["score", "score2", ...DOMAINS] as const).flatMap((role) => mapping.get(role) ?? []);
}
