// Which exit rule holds for a test that is judged by its overall score, and what the user must know of it.

import { InputError } from "../../base/problem.ts";
import { listed } from "../../base/wording.ts";
import { type Cohort, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { resultsOf } from "../../cohort/measures.ts";
import { lastYearOf } from "../../cohort/students.ts";
import { checkedRule } from "../../standards/check-definition.ts";
import { FROM_EXITS } from "../../standards/cuts.ts";
import { kindOf } from "../../standards/kinds.ts";
import { newStandardsOf } from "../../standards/ladders.ts";
import { describeRoutes, overallRequirement } from "../../standards/requirement.ts";
import { staffRoutesOf } from "../../standards/standard.ts";
import { givesTest, idOfState, presetOf, STATES, stateNamed } from "../../standards/states.ts";
import {
  levelsOf,
  type Requirement,
  type ScoreName,
  type TestDefinition,
} from "../../standards/test-definition.ts";
import { LevelCounts } from "./bracket.ts";
import { MAX_YEARS, type RuleChoice } from "./choices.ts";

/** The preset that the user named, else that of the files' state or of the test, if the files have what it needs. */
export function presetInUse(cohort: Cohort, choice: RuleChoice | undefined): Requirement | null {
  const { standard, state } = cohort;
  // A state's test may have no definition to hold its rule.
  const presets = [
    ...(standard.rules ?? []),
    ...STATES.flatMap((one) => (one.test === null && givesTest(one, standard) && presetOf(one)) || []),
  ];
  if (choice === undefined)
    return (
      presets.find(
        (preset) => (preset.state ?? state) === state && lackingParts(cohort, preset).length === 0,
      ) ?? null
    );
  if (typeof choice !== "string") return null;
  const named = stateNamed(choice);
  return (
    presets.find(({ id }) => id === (named ? idOfState(named) : choice.toLowerCase().replaceAll(" ", "-"))) ??
    null
  );
}

export function requirementFor(cohort: Cohort, choice: RuleChoice | undefined): Requirement | null {
  const { standard } = cohort;
  if (choice !== undefined && typeof choice !== "string") {
    const own = checkedRule(typeof choice === "number" ? overallRequirement(choice) : choice);
    checkLevelsExist(standard, own);
    return own;
  }
  const preset = presetInUse(cohort, choice);
  if (preset || choice === undefined) return preset ?? requirementShownByExits(cohort);
  const state = stateNamed(choice);
  if (state && givesTest(state, standard) && !state.exitsByTest) {
    throw new InputError({
      message: `No firm source was found for ${state.name}'s exit rule.`,
      fix: "Give the overall level that exits.",
    });
  }
  const offered = (standard.rules ?? []).map(({ id }) => id);
  throw new InputError({
    message: `The exit rule "${choice}" is not for the test in these files.`,
    fix: `Give the overall level that exits${offered.length > 0 ? `, or one of ${offered.join(", ")}` : ""}. For a plain file, name its test.`,
    option: "test",
  });
}

function checkLevelsExist(test: TestDefinition, { routes }: Requirement): void {
  for (const { of, level } of routes.flatMap(({ conditions }) => conditions)) {
    const highest = Math.min(...of.map((name) => (test.id && levelsOf(test, name)?.highest) || Infinity));
    if (level <= highest) continue;
    throw new InputError({
      message: `The exit rule asks for level ${level}, and the highest on ${test.name} is ${highest}.`,
      fix: "Give a level that the test has.",
    });
  }
}

/** The level that exits must explain at least this share of the exits, net of those whom it would exit wrongly. */
const SHARE_EXPLAINED = 0.5;

/** Where the levels are set afresh, the scores that led to exit in the past say little, and the level says more. */
function requirementShownByExits(cohort: Cohort): Requirement | null {
  const { exited, standard, coverage } = cohort;
  const horizon = (lastYearOf(cohort) ?? 0) + MAX_YEARS;
  const results = resultsOf(cohort, "score");
  const isReset = newStandardsOf(standard).some((spring) => spring > coverage.years[0] && spring <= horizon);
  if (!exited || !results || !isReset || !standard.rules) return null;
  const counts = new LevelCounts();
  exited.forEach((outcome, row) => {
    if (outcome !== UNKNOWN_OUTCOME && results.levelAt(row) > 0) counts.add(results.levelAt(row), outcome);
  });
  const { reached, misplaced } = counts.bracket(1);
  const isExplained = reached !== null && misplaced < (1 - SHARE_EXPLAINED) * counts.misplacedBy(Infinity, 1);
  return isExplained ? { ...overallRequirement(reached), source: FROM_EXITS } : null;
}

export function lackingParts(cohort: Cohort, requirement: Requirement): ScoreName[] {
  const { judged, implied } = kindOf(cohort.standard);
  const isKnown = (of: ScoreName) =>
    [...judged, ...implied].includes(of) ||
    resultsOf(cohort, of)?.hasReportedLevels ||
    (resultsOf(cohort, of) && cohort.standard.cuts?.some((table) => table.of === of));
  const named = requirement.routes.flatMap(({ conditions }) => conditions.flatMap(({ of }) => of));
  return [...new Set(named)].filter((name) => !isKnown(name));
}

export function checkPartsAreGiven(cohort: Cohort, requirement: Requirement): void {
  const lacking = lackingParts(cohort, requirement);
  if (lacking.length === 0) return;
  throw new InputError({
    message: `The exit rule asks for ${describeRoutes(cohort.standard, requirement.routes)}, and the files give no level for ${listed(lacking)}.`,
    fix: "Add those columns, or choose an overall level as the exit rule.",
    option: "exitRule",
  });
}

/** The first spring of new levels that the rule's source knows nothing of, if it matters to these forecasts. */
export function predatedStandard(cohort: Cohort, { asOf }: Requirement): number | null {
  const horizon = (lastYearOf(cohort) ?? 0) + MAX_YEARS;
  return newStandardsOf(cohort.standard).find((spring) => asOf && spring > asOf && spring <= horizon) ?? null;
}

export function describeRequirement(cohort: Cohort, requirement: Requirement): string {
  const { name, source, asOf, caveat, routes } = requirement;
  const origin =
    source === FROM_EXITS
      ? ", as the exits in your files suggest"
      : `${name ? `, as in ${name}` : ""}${source ? ` (source: ${source}${asOf ? `; ${asOf} or earlier` : ""})` : ""}`;
  const staffRoutes = staffRoutesOf(requirement);
  const band =
    staffRoutes.length > 0 &&
    `Staff may also exit a student with ${describeRoutes(cohort.standard, staffRoutes)}.`;
  const predated = predatedStandard(cohort, requirement);
  return [
    `The exit rule is ${describeRoutes(cohort.standard, routes)}${origin}.`,
    band,
    band && !cohort.exited && "Such exits are not counted, since the files record none.",
    caveat,
    predated &&
      `This rule dates from before the new levels of spring ${predated}, so confirm that it is still your state's.`,
  ]
    .filter(Boolean)
    .join(" ");
}
