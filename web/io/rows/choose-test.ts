// Scores from different tests, or from two scales of one test, are never pooled: one kind is used.

import { InputError } from "../../base/problem.ts";
import { countOf } from "../../base/wording.ts";
import {
  ASSESSMENTS,
  type Assessment,
  TEST_IDS,
  type TestId,
  UNNAMED_TEST,
} from "../../cohort/assessments.ts";
import { ScoreState, type TestScale } from "../../cohort/cohort.ts";
import { stateOf } from "../cells/score-codes.ts";
import type { TestAccount } from "../columns/account.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { usesOtherScore } from "../columns/mapping.ts";
import type { Sheet } from "./sheet.ts";
import type { PlacedSheet, Source } from "./source.ts";

export interface ChosenTest {
  assessment: Assessment;
  test: TestScale;
  /** Every kind of score that the files hold. */
  found: TestAccount[];
}

interface Kind {
  id: TestId | null;
  scale: string;
  rows: number;
  springs: Set<number>;
}

// In a record's byte, a test is its place in this list.
const TESTS = [null, ...TEST_IDS];

/** Drops the records of every other kind. Null if there are no records. */
export function chooseTest(
  source: Source,
  years: Float32Array | null,
  options: ReadOptions,
): ChosenTest | null {
  const tests = testOfEachRecord(source, options);
  dropForeignScores(source, tests);

  const kinds = new Map<number, Kind>();
  const kindIn = (test: number, spring: number): Kind => {
    const id = TESTS[test];
    const scales = (id && ASSESSMENTS[id].scales) || [];
    const scale = scales.findLastIndex(({ firstSpring }) => years && firstSpring <= spring);
    const key = 100 * test + scale;
    const kind = kinds.get(key) ?? { id, scale: scales[scale]?.name ?? "", rows: 0, springs: new Set() };
    kinds.set(key, kind);
    if (years) kind.springs.add(spring);
    return kind;
  };
  const bySpring = TESTS.map(() => new Map<number, Kind>());
  // A row whose year was refused goes with the latest, so that its other cells are checked too.
  const latest = years?.reduce((last, year) => Math.max(last, year || 0), 0) ?? 0;
  const kindOf = (record: number): Kind => {
    const spring = years ? (years[record] || latest) | 0 : 0;
    const known = bySpring[tests[record]].get(spring);
    if (known) return known;
    const kind = kindIn(tests[record], spring);
    bySpring[tests[record]].set(spring, kind);
    return kind;
  };
  for (let record = 0; record < source.size; record++) if (source.isKept(record)) kindOf(record).rows++;
  if (kinds.size === 0) return null;

  const all = [...kinds].sort(([a], [b]) => a - b).map(([, kind]) => kind);
  const chosen = choose(all, options);
  if (all.length > 1) {
    source.eachKept((record) => {
      const kind = kindOf(record);
      if (kind !== chosen) source.drop(kind.id === chosen.id ? "otherScale" : "otherTest", record);
    });
    source.ledger.note(choiceNote(all, chosen));
  }
  const assessment = chosen.id ? ASSESSMENTS[chosen.id] : UNNAMED_TEST;
  // The test's cuts and saved models are for its own score, so another column must not pass for that.
  const other = source.keptSheets.find(
    ({ headers, mapping, layout, yearsBack }) => yearsBack === 0 && usesOtherScore(headers, mapping, layout),
  );
  const name =
    other && chosen.id ? `${assessment.name}, ${other.columns.get("score")?.header}` : assessment.name;
  return {
    assessment: other ? UNNAMED_TEST : assessment,
    test: { name, scale: chosen.scale },
    found: all.map((kind) => ({
      test: kind.id,
      label: labelOf(kind),
      lastSpring: lastSpringOf(kind) || null,
      rows: kind.rows,
      used: kind === chosen,
    })),
  };
}

function isOffElpa21Scale({ cuts }: ReadOptions): boolean {
  const [lowest, highest] = ASSESSMENTS.elpa21.range ?? [];
  return (
    cuts?.kind === "domains" &&
    cuts.rows.some(({ lowestScores }) =>
      lowestScores.some((cut) => cut < Number(lowest) || cut > Number(highest)),
    )
  );
}

/** An index into `TESTS`. */
function testOfEachRecord(source: Source, options: ReadOptions): Uint8Array {
  const indexFor = ({ mapping, layout }: Sheet, mentioned?: TestId) => {
    const id = layout?.test ?? mentioned ?? options.test;
    if (!mapping.has("score")) return TESTS.indexOf(!id && isOffElpa21Scale(options) ? null : "elpa21");
    return TESTS.indexOf(id && id !== "elpa21" ? id : null);
  };
  const tests = new Uint8Array(source.size);
  for (const sheet of source.sheets) tests.fill(indexFor(sheet), sheet.start, sheet.end);
  const mentionedIn = (text: string) => TEST_IDS.find((id) => ASSESSMENTS[id].mention.test(text));
  return source.readInto(tests, "test", (_, sheet) => (text) => indexFor(sheet, mentionedIn(text)));
}

function dropForeignScores(source: Source, tests: Uint8Array): void {
  const ranges = TESTS.map((id, test) => id && tests.includes(test) && ASSESSMENTS[id].foreignRange);
  const isForeign = (score: number, test: number) => {
    const range = ranges[test];
    return range && score >= range[0] && score <= range[1];
  };
  const doubtfulScore = (text: string) =>
    /^\d{3}$/.test(text) && TESTS.some((_, test) => isForeign(Number(text), test)) ? Number(text) : null;
  const affected = new Set<PlacedSheet>();
  source.eachFound(
    "score",
    () => doubtfulScore,
    (score, record) => {
      if (!isForeign(score, tests[record])) return;
      source.drop("foreignScore", record);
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
    if (!hasOthers) source.eachKept((record) => source.drop("foreignFile", record), [sheet]);
  }
}

function lastSpringOf({ springs }: Kind): number {
  return Math.max(0, ...springs);
}

function labelOf({ id, scale }: Kind): string {
  return id ? `${ASSESSMENTS[id].name} ${scale}`.trim() : "an unnamed test with one score";
}

/** The latest kind that has the two years that growth needs, else the largest. */
function choose(all: Kind[], { test, scale }: ReadOptions): Kind {
  const isOfScale = (kind: Kind) => {
    const scales = kind.id && ASSESSMENTS[kind.id].scales;
    if (scale === undefined || !scales) return true;
    return scales.findLast(({ firstSpring }) => firstSpring <= scale)?.name === kind.scale;
  };
  const allowed = all.filter((kind) => (test === undefined || kind.id === test) && isOfScale(kind));
  if (allowed.length === 0) {
    const wanted = [
      test === null ? "an unnamed test" : test && ASSESSMENTS[test].name,
      scale && `the scale of spring ${scale}`,
    ].filter(Boolean);
    throw new InputError({
      message: `No scores are from ${wanted.join(" on ")}. The files hold ${all.map(labelOf).join(", and ")}.`,
      fix: "Choose one of those, or leave the choice to Exitcast.",
      option: "test",
    });
  }
  const recency = (kind: Kind) => (kind.springs.size > 1 ? lastSpringOf(kind) : 0);
  return allowed.toSorted((a, b) => recency(b) - recency(a) || b.rows - a.rows)[0];
}

function choiceNote(all: Kind[], chosen: Kind): string {
  const describe = (kind: Kind) => `${labelOf(kind)} (${countOf(kind.rows, "row")})`;
  const others = all.filter((kind) => kind !== chosen);
  const last = lastSpringOf(chosen);
  const isOutdated = others.some((kind) => lastSpringOf(kind) > last);
  return [
    `Scores on different scales cannot be pooled. Used: ${describe(chosen)}. Left out: ${others.map(describe).join(", ")}.`,
    isOutdated && `Results are therefore as of spring ${last}, and take no account of later tests.`,
    "Another test or scale can be chosen.",
  ]
    .filter(Boolean)
    .join(" ");
}
