// The cuts in force, without what could point to a student: brackets are actual scores, and a source may be a file's path.

import { SMALLEST_GROUP } from "../../base/privacy.ts";
import type { Cuts } from "../../cohort/cuts.ts";
import { domainCutsOf } from "../../cohort/cuts.ts";
import { inSpring, joinPeriods, periodsOf } from "../../cohort/periods.ts";
import { countByGrade } from "../../cohort/students.ts";
import type { FittedModel } from "../fit/results.ts";
import { FROM_EXITS, FROM_LEVELS, INTERPOLATED, TYPED_IN } from "../rules/choices.ts";
import type { SavedCuts, SavedModel } from "./format.ts";

const SUPPLIED = "Supplied by whoever saved the model";

export function cutsToSave(fitted: FittedModel): Pick<SavedModel, "cuts" | "earlierCuts"> {
  const { cuts } = fitted.observed;
  const changes = cuts ? periodsOf<Cuts>(cuts).flatMap(({ from }) => from ?? []) : [];
  return {
    cuts: cutsOfSpring(fitted, null),
    earlierCuts: changes.flatMap((before) => {
      const earlier = cutsOfSpring(fitted, before - 1);
      return earlier ? [{ before, cuts: earlier }] : [];
    }),
  };
}

function cutsOfSpring({ observed, specification }: FittedModel, spring: number | null): SavedCuts | null {
  const { cohort } = observed;
  const cuts = observed.cuts && inSpring<Cuts>(observed.cuts, spring);
  const tests = countByGrade(cohort);
  // A cut that was estimated from a handful of tests all but gives their scores.
  const isSafe = (grade: number, isEstimate: boolean) => !isEstimate || (tests[grade] ?? 0) >= SMALLEST_GROUP;
  const builtIn = cohort.standard.cuts ?? [];
  const known = new Set([
    FROM_LEVELS,
    TYPED_IN,
    INTERPOLATED,
    ...builtIn.flatMap(({ source }) => source.split("; ")),
  ]);
  const sourceOf = (source: string) =>
    [...new Set(source.split("; ").map((part) => (known.has(part) ? part : SUPPLIED)))].join("; ");

  if (cuts?.kind === "score" || !observed.profiles) {
    const given = cuts?.kind === "score" ? cuts : null;
    if (!specification.rule) return null;
    const found = [...specification.rule.cuts].map(([grade, [cut]]) => [grade, cut] as const);
    const rows = [...(given?.byGrade ?? found)]
      .filter(([grade]) => isSafe(grade, !given || given.brackets?.has(grade) === true))
      .map(([grade, cut]) => ({ grade, cut, secondCut: given?.secondByGrade?.get(grade) ?? null }));
    const { requirement, whatIfFrom } = given ?? {};
    return {
      kind: "score",
      source: given ? sourceOf(given.source) : FROM_EXITS,
      rows,
      requirement,
      whatIfFrom,
    };
  }
  const table = cuts ?? domainCutsOf(cohort.standard);
  const rows = table.rows
    .filter(({ grade, brackets }) => isSafe(grade, brackets !== undefined))
    .map(({ grade, domain, lowestScores, source }) => ({
      grade,
      domain,
      lowestScores,
      source: sourceOf(source),
    }));
  return { kind: "domains", rows, composite: table.composite ?? null };
}

export function cutsOfModel({ cuts, earlierCuts }: SavedModel): Cuts | null {
  if (cuts === null) return null;
  const tables = [...earlierCuts.map((earlier) => earlier.cuts), cuts];
  return joinPeriods(
    tables.map((table, at) => ({ from: earlierCuts[at - 1]?.before ?? null, table: unpackCuts(table) })),
  );
}

function unpackCuts(cuts: SavedCuts): Cuts {
  if (cuts.kind === "domains") return { ...cuts, composite: cuts.composite ?? undefined };
  const second = cuts.rows.flatMap(({ grade, secondCut }) =>
    secondCut === null ? [] : [[grade, secondCut] as const],
  );
  return {
    kind: "score",
    source: cuts.source,
    requirement: cuts.requirement,
    whatIfFrom: cuts.whatIfFrom,
    byGrade: new Map(cuts.rows.map(({ grade, cut }) => [grade, cut])),
    secondByGrade: second.length > 0 ? new Map(second) : undefined,
  };
}
