// The score that exits in each grade, for a test whose rule is an overall level.

import { distinctSorted } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { type Cohort, gradeLabel } from "../../cohort/cohort.ts";
import { type Bracket, describeBracket, type ScoreCuts } from "../../cohort/cuts.ts";
import { mapPeriods } from "../../cohort/periods.ts";
import { gradesNamed } from "../../cohort/phrases.ts";
import { across, checkCut, countLevels, isClosed, nearest } from "./bracket.ts";
import { type CutChoices, type CutEdit, FROM_LEVELS, TYPED_IN } from "./choices.ts";
import { describeLevels, type ExitPreset, presetsFor } from "./exit-presets.ts";
import { type CutsWithNotes, correctionNote, someOf } from "./notes.ts";
import { publishedCuts } from "./published-cuts.ts";

type ExitLevels = Pick<ExitPreset, "level" | "early">;

/** The preset that the user named, else the one for the files' state, else the test's only one. */
export function presetInUse({ test, state }: Cohort, exitRule: CutChoices["exitRule"]): ExitPreset | null {
  const isMeant = (preset: ExitPreset) =>
    exitRule === undefined ? preset.state === null || preset.state === state : preset.id === exitRule;
  return presetsFor(test).find(isMeant) ?? null;
}

export function cutsByExitRule(cohort: Cohort, exitRule: CutChoices["exitRule"]): CutsWithNotes {
  if (typeof exitRule === "number")
    return cutsOfLevel(
      cohort,
      { level: exitRule },
      `The exit rule is ${describeLevels({ level: exitRule })}.`,
    );
  const preset = presetInUse(cohort, exitRule);
  if (preset) {
    const { name, source, caveat = "" } = preset;
    const unconfirmed = cohort.test.scale.startsWith("from")
      ? "The rule dates from before the test's scale changed."
      : "";
    const rule = `The exit rule is ${describeLevels(preset)}, as in ${name} (source: ${source}).`;
    return cutsOfLevel(cohort, preset, [rule, caveat, unconfirmed].filter(Boolean).join(" "));
  }
  const offered = presetsFor(cohort.test).map(({ id }) => id);
  if (exitRule !== undefined) {
    throw new InputError({
      message: `The exit rule "${exitRule}" is not for the test in these files.`,
      fix: `Give the overall level that exits${offered.length > 0 ? `, or one of ${offered.join(", ")}` : ""}. For a plain file, name its test too.`,
    });
  }
  if (offered.length === 0 || cohort.exited) return { cuts: null, notes: [] };
  return {
    cuts: null,
    notes: [
      `The level that exits on ${cohort.test.name} differs by state, and forecasts need it. Choose an exit rule.`,
    ],
  };
}

function cutsOfLevel(cohort: Cohort, { level, early }: ExitLevels, rule: string): CutsWithNotes {
  const levelOf = (grade: number) => (early && grade <= early.lastGrade ? early.level : level);
  const published = publishedCuts(cohort.test, levelOf);
  const counts = countLevels(cohort.grade, cohort.scores[0].values, cohort.scores[0].levels);
  const byGrade = new Map<number, number>();
  const brackets = new Map<number, Bracket>();
  const sources = new Set<string>();
  const corrections: string[] = [];

  for (const grade of distinctSorted([...published.keys(), ...counts.keys()])) {
    const expected = published.get(grade);
    const { confirmed, bracket } = checkCut(counts.get(grade), levelOf(grade), expected?.score ?? null);
    if (expected && confirmed !== null) {
      byGrade.set(grade, confirmed);
      for (const source of expected.source.split("; ")) sources.add(source);
    }
    if (!bracket) continue;
    brackets.set(grade, bracket);
    if (isClosed(bracket)) byGrade.set(grade, across(bracket));
    else if (expected) byGrade.set(grade, nearest(bracket, expected.score));
    // An interpolated cut was never more than a guess, so the file does not contradict anything.
    if (expected && Number.isInteger(levelOf(grade))) {
      corrections.push(
        `grade ${gradeLabel(grade)} level ${levelOf(grade)} is ${describeBracket(bracket)}, not ${expected.score}`,
      );
    }
  }
  if (byGrade.size === 0) {
    const why =
      "No score is known for it: there is no published table, and no grade has tests on both sides of it.";
    return { cuts: null, notes: [`${rule} ${why} Give the cut scores themselves.`] };
  }
  // These scales run across grades, so the nearest grade's cut is the best guess where a bracket has one end.
  const known = [...byGrade];
  for (const [grade, bracket] of brackets) {
    const [[, neighbour]] = known.toSorted(([a], [b]) => Math.abs(a - grade) - Math.abs(b - grade));
    if (!byGrade.has(grade)) byGrade.set(grade, nearest(bracket, neighbour));
  }

  const notes = [rule, ...correctionNote(corrections)];
  if (brackets.size > 0) {
    sources.add(FROM_LEVELS);
    const spans = [...brackets].map(
      ([grade, bracket]) => `${describeBracket(bracket)} in grade ${gradeLabel(grade)}`,
    );
    notes.push(
      `The cut for ${gradesNamed([...brackets.keys()])} is an estimate from the scores and levels in your files: ${someOf(spans)}.`,
    );
  }
  const sorted = new Map([...byGrade].sort(([a], [b]) => a - b));
  return { cuts: { kind: "score", source: [...sources].join("; "), byGrade: sorted, brackets }, notes };
}

/** An edit is of the latest cut, and holds in every spring that had the same one. */
export function withEdits(latest: ScoreCuts | null, edits: CutEdit[]): ScoreCuts | null {
  const own = edits.filter(({ of }) => of === "score" || of === "score2");
  if (own.length === 0) return latest;
  const source = latest ? `${latest.source}; ${TYPED_IN}` : TYPED_IN;
  const unedited: ScoreCuts = latest ?? { kind: "score", source, byGrade: new Map() };
  const edited = mapPeriods(unedited, (cuts): ScoreCuts => {
    const byGrade = new Map(cuts.byGrade);
    const secondByGrade = new Map(cuts.secondByGrade);
    const brackets = new Map(cuts.brackets);
    for (const { grade, of, score } of own) {
      const [table, column] =
        of === "score" ? [byGrade, "byGrade" as const] : [secondByGrade, "secondByGrade" as const];
      if (score === null) table.delete(grade);
      else if (cuts[column]?.get(grade) === unedited[column]?.get(grade)) table.set(grade, score);
      if (of === "score") brackets.delete(grade);
    }
    return { kind: "score", source, byGrade, brackets, ...(secondByGrade.size > 0 && { secondByGrade }) };
  });
  return edited.byGrade.size > 0 ? edited : null;
}
