// Which test the files hold. Scores from different tests are never pooled: one is used, with all its scales.

import { InputError } from "../../base/problem.ts";
import { countOf, quote } from "../../base/wording.ts";
import { type Cohort, DOMAINS, ScoreState, type TestScale } from "../../cohort/cohort.ts";
import { newestCoveredYear } from "../../cohort/coverage.ts";
import { gradesOf } from "../../cohort/students.ts";
import { kindOf } from "../../standards/kinds.ts";
import { DEFAULT_TEST, testMentionedIn, testsOnOffer, undefinedTest } from "../../standards/known-tests.ts";
import { ladderOf } from "../../standards/ladders.ts";
import { scaleAt, withNewScale } from "../../standards/scales.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { isMissing } from "../cells/cells.ts";
import { stateOf } from "../cells/score-codes.ts";
import type { TestAccount } from "../columns/account.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { hasEveryDomain, usesOtherScore } from "../columns/mapping.ts";
import { readerFor } from "./kinds.ts";
import type { Sittings } from "./record-columns.ts";
import type { Sheet } from "./sheet.ts";
import type { PlacedSheet, Source } from "./source.ts";
import { statesTestOf } from "./state.ts";
import { adoptTransfers, isOfEnglish, separateUndefinedTests } from "./unnamed-tests.ts";

export interface ChosenTest {
  definition: TestDefinition;
  test: TestScale;
  /** Nothing named it: it is the default for four domain scores. */
  isAssumed: boolean;
  /** The newest spring of the files, where only other tests have it. */
  laterSpring: number | null;
  /** Every test that the files hold. */
  found: TestAccount[];
}

interface Tally {
  definition: TestDefinition;
  rows: number;
  rowsBySpring: Map<number, number>;
}

/** What a column of test names may say of a sitting without naming any test. */
const OCCASION =
  /\b(annual|summative|spring|fall|winter|state|test|tests|retest|exam|assessment|grades?|gr|k|kg|kindergarten|form|tier|regular|standard|general|main|online|paper|braille|make ?up|english|language|proficiency|el|elp|ell|scale|score|overall|composite|total|listening|speaking|reading|writing|sy|of|the|\p{L})\b/giu;
const MOST_TESTS = 200;

/** Drops the records of every other test. Null if there are no records. */
export function chooseTest(source: Source, sittings: Sittings, options: ReadOptions): ChosenTest | null {
  const years = sittings.year;
  const { tests, definitions, isNamed } = testOfEachRecord(source, years, options);
  separateUndefinedTests(source, tests, definitions);
  adoptTransfers(source, sittings, tests, definitions);
  dropForeignScores(source, tests, definitions);
  const tallies = definitions.map((definition): Tally => ({ definition, rows: 0, rowsBySpring: new Map() }));
  const everyTest = new Map<number, number>();
  source.eachKept((record) => {
    const one = tallies[tests[record]];
    one.rows++;
    const spring = years?.[record];
    if (spring) one.rowsBySpring.set(spring, (one.rowsBySpring.get(spring) ?? 0) + 1);
  });
  const all = tallies.filter(({ rows }) => rows > 0).sort((a, b) => (labelOf(a) < labelOf(b) ? -1 : 1));
  if (all.length === 0) return null;
  for (const [spring, rows] of all.flatMap(({ rowsBySpring }) => [...rowsBySpring]))
    everyTest.set(spring, (everyTest.get(spring) ?? 0) + rows);
  const newest = everyTest.size > 0 ? newestCoveredYear(everyTest) : 0;
  const chosen = choose(all, newest, options);
  const laterSpring = lastSpringOf(chosen) < newest ? newest : null;
  if (all.length > 1) {
    const isEarlier = tallies.map((one) => lastSpringOf(one) < Math.min(...chosen.rowsBySpring.keys()));
    source.eachKept((record) => {
      const at = tests[record];
      if (tallies[at] === chosen) return;
      if (years && isOfEnglish(source, record, definitions[at], isEarlier[at]))
        source.setAside("otherTest", record, "annual");
      else source.drop("otherTest", record);
    });
    source.ledger.note(choiceNote(all, chosen, laterSpring));
  }
  const definition = (options.newScales ?? []).reduce(withNewScale, ownScoreOnly(source, chosen.definition));
  readerFor(definition).settleColumns(source, options);
  const scale =
    definition.scales?.[scaleAt(definition, options.scale ?? (laterSpring ? lastSpringOf(chosen) : newest))];
  return {
    definition,
    test: { name: definition.name, scale: (years && scale?.name) || "" },
    isAssumed: definition === DEFAULT_TEST && !isNamed,
    laterSpring,
    found: all.map((one) => ({
      test: one.definition.id || null,
      label: labelOf(one),
      lastSpring: lastSpringOf(one) || null,
      rows: one.rows,
      used: one === chosen,
    })),
  };
}

/** The test's cuts and saved models are for its own score, so another column must not pass for that. */
function ownScoreOnly(source: Source, test: TestDefinition): TestDefinition {
  const other = source.keptSheets.find(
    ({ headers, mapping, layout, yearsBack }) => yearsBack === 0 && usesOtherScore(headers, mapping, layout),
  );
  if (!other || !test.id) return test;
  const scales = test.scales?.map(({ from, name }) => ({ from, name }));
  return { ...undefinedTest(`${test.name}, ${other.columns.get("score")?.header}`, "overall"), scales };
}

function isOffDefaultScale({ cuts }: ReadOptions): boolean {
  const [lowest, highest] = DEFAULT_TEST.range ?? [-Infinity, Infinity];
  return (
    cuts?.some(({ level, score }) => level && (Number(score) < lowest || Number(score) > highest)) === true
  );
}

/** Empty if the text names only the occasion. */
function testNameIn(text: string): string {
  if (isMissing(text.trim())) return "";
  return text
    .replace(/[^\p{L}]+/gu, " ")
    .replace(OCCASION, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** `tests` point into `definitions`. */
function testOfEachRecord(
  source: Source,
  years: Sittings["year"],
  options: ReadOptions,
): { tests: Uint8Array; definitions: TestDefinition[]; isNamed: boolean } {
  const offered = testsOnOffer(options.definition);
  const withId = (id: string | null | undefined) => offered.find((test) => test.id === id);
  const asked = withId(options.test === undefined ? options.definition?.id : options.test);
  let isNamed = false;
  let states = statesTestOf(source, options);
  const testFor = (sheet: Sheet, text: string): TestDefinition => {
    const { mapping, layout } = sheet;
    const named =
      withId(layout?.test) ??
      testMentionedIn(text, offered) ??
      asked ??
      (testNameIn(text) ? undefined : states?.testFor(sheet));
    isNamed ||= named !== undefined;
    if (named && readerFor(named).suits(sheet, options)) return named;
    if (!hasEveryDomain(mapping)) return undefinedTest("", "overall");
    const name = testNameIn(text);
    // Beside a column of test names, an overall score was kept in case they name another test.
    const saysOtherwise =
      name ||
      options.test === null ||
      (mapping.has("score") && (!mapping.has("test") || options.columns?.score));
    if (!saysOtherwise && !isOffDefaultScale(options)) return DEFAULT_TEST;
    return undefinedTest(name, options.cuts?.[0].level ? "domains" : "overall");
  };
  const definitions: TestDefinition[] = [];
  const keyOf = (definition: TestDefinition) => `${definition.id} ${labelOf({ definition }).toLowerCase()}`;
  const indexFor = (sheet: Sheet, text: string): number => {
    const test = testFor(sheet, text);
    const known = definitions.findIndex((other) => keyOf(other) === keyOf(test));
    if (known >= 0) return known;
    if (definitions.length < MOST_TESTS) return definitions.push(test) - 1;
    throw new InputError({
      file: sheet.table.file,
      column: sheet.columns.get("test")?.header,
      message: `The column names more than ${MOST_TESTS} tests, such as ${quote(text)}.`,
      fix: "Choose another column for the name of the test, or none.",
      option: "columns",
    });
  };
  const readTests = (): Uint8Array => {
    const read = new Uint8Array(source.size);
    for (const sheet of source.sheets) read.fill(indexFor(sheet, ""), sheet.start, sheet.end);
    source.readInto(read, "test", (_, sheet) => (text) => indexFor(sheet, text));
    return read;
  };
  const [tests, from] = [readTests(), states?.from];
  if (from && years) {
    // Before that spring the state gave another test, so it says nothing of those rows.
    states = null;
    readTests().forEach((test, record) => {
      if (years[record] < from) tests[record] = test;
    });
  }
  return { tests, definitions, isNamed };
}

function dropForeignScores(source: Source, tests: Uint8Array, definitions: TestDefinition[]): void {
  const ranges = definitions.map(({ foreignRange }) => foreignRange);
  const isForeign = (score: number, test: number) => {
    const range = ranges[test];
    return range && score >= range[0] && score <= range[1];
  };
  const doubtfulScore = (text: string) =>
    /^\d{3}$/.test(text) && ranges.some((_, test) => isForeign(Number(text), test)) ? Number(text) : null;
  const affected = new Set<PlacedSheet>();
  source.eachFound(
    "score",
    () => doubtfulScore,
    (score, record) => {
      if (!isForeign(score, tests[record])) return;
      source.setAside("foreignScore", record, "alternate");
      affected.add(source.sheetOf(record));
    },
  );
  // Where a file has no other scores, its students without one took that test too.
  for (const sheet of affected) {
    let hasOthers = false;
    source.eachKept(
      (record) => {
        hasOthers ||= stateOf(source.text(record, "score")) === ScoreState.scored;
      },
      [sheet],
    );
    if (!hasOthers) source.eachKept((record) => source.setAside("foreignFile", record, "alternate"), [sheet]);
  }
}

function lastSpringOf({ rowsBySpring }: Tally): number {
  return Math.max(0, ...rowsBySpring.keys());
}

function labelOf({ definition }: Pick<Tally, "definition">): string {
  return definition.name || `an unnamed test with ${kindOf(definition).scoresInWords}`;
}

/** The one that most students took in the newest spring, else the largest. */
function choose(all: Tally[], newest: number, { test, definition }: ReadOptions): Tally {
  const allowed = all.filter((one) => test === undefined || one.definition.id === (test ?? ""));
  if (allowed.length === 0) {
    const wanted = test
      ? (testsOnOffer(definition).find(({ id }) => id === test)?.name ?? quote(test))
      : "an unnamed test";
    throw new InputError({
      message: `No scores are from ${wanted}. The files hold ${all.map(labelOf).join(", and ")}.`,
      fix: "Choose one of those, or leave the choice to Exitcast.",
      option: "test",
    });
  }
  const newestRows = ({ rowsBySpring }: Tally) => rowsBySpring.get(newest) ?? 0;
  return allowed.toSorted((a, b) => newestRows(b) - newestRows(a) || b.rows - a.rows)[0];
}

function choiceNote(all: Tally[], chosen: Tally, laterSpring: number | null): string {
  const describe = (one: Tally) => `${labelOf(one)} (${countOf(one.rows, "row")})`;
  const others = all.filter((one) => one !== chosen);
  return [
    `Scores from different tests cannot be pooled. Used: ${describe(chosen)}. Left out: ${others.map(describe).join(", ")}.`,
    laterSpring &&
      `Nobody took it in spring ${laterSpring}, the newest in the files, so nobody counts as current.`,
    "Another test can be chosen.",
  ]
    .filter(Boolean)
    .join(" ");
}

const FEWEST_TO_DOUBT = 40;
const NEARLY_ALL = 0.9;

/** Refuses scores that are nearly all below level 2 of the test that they were assumed to be from. */
export function checkAssumedTest(cohort: Cohort, { cuts }: ReadOptions): void {
  if (cuts || cohort.scores.some(({ levels }) => levels)) return;
  const { standard, scores, grade } = cohort;
  let [compared, below] = [0, 0];
  DOMAINS.forEach((domain, at) => {
    const levelTwo = new Map(
      gradesOf(cohort).map((one) => [one, ladderOf(standard, domain, one, null)?.cuts[1]]),
    );
    scores[at].values.forEach((score, row) => {
      const margin = score - (levelTwo.get(grade[row]) ?? Number.NaN);
      if (!Number.isNaN(margin)) compared++;
      if (margin < 0) below++;
    });
  });
  if (compared < FEWEST_TO_DOUBT || below < NEARLY_ALL * compared) return;
  throw new InputError({
    message: `Which test are these scores from? Nothing names it, and nearly all of them would be below level 2 of ${standard.name}.`,
    fix: 'Choose the test, or add a column "test" that names it.',
    option: "test",
  });
}
