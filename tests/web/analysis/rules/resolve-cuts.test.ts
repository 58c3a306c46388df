import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { CutChoices } from "../../../../web/analysis/rules/choices.ts";
import { cutsInForce, resolveStandard } from "../../../../web/analysis/rules/resolve.ts";
import { readCuts } from "../../../../web/io/cuts/read-cuts.ts";
import { cutsCsv } from "../../../../web/io/cuts/write-cuts.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { sourcesOf } from "../../../../web/standards/cuts.ts";
import { periodAt } from "../../../../web/standards/periods.ts";
import { file, read } from "../../io/helpers.ts";
import { exportOf, widaRow } from "../../io/vendor-files.ts";

type Result = [score: number, level: number | ""];

/** The writing cuts of a grade, from students who are exempt from the other domains. */
function writing(grade: number, results: Result[], choices?: CutChoices) {
  const rows = results.map(([score, level], id) => `${id},${grade},E,E,E,${score},${level}`);
  const { cohort } = read(["student,grade,listening,speaking,reading,writing,writing_level", ...rows]);
  const { cohort: resolved, notes } = resolveStandard(cohort, null, choices);
  const cuts = cutsInForce(resolved)[0].cuts.filter((cut) => cut.grade === grade && cut.of === "writing");
  return {
    cohort: resolved,
    lowestScores: cuts.length === 4 ? cuts.map(({ score }) => score) : undefined,
    brackets: cuts.map(({ bracket = null }) => bracket),
    source: sourcesOf(cuts).join("; "),
    notes: notes.slice(1).join(" "),
  };
}

/** The scores that exit in a spring, by grade. Null without a rule. */
function exitsOf({ cohort }, spring = null, of = "score") {
  const periods = cutsInForce(cohort);
  const cuts = periods[periodAt(periods, spring)]?.cuts.filter((cut) => cut.of === of);
  return cuts
    ? { byGrade: new Map(cuts.map(({ grade, score }) => [grade, score])), source: sourcesOf(cuts).join("; ") }
    : null;
}

describe("ELPA21", () => {
  test("a published cut that the file bears out keeps its source", () => {
    expect(
      writing(3, [
        [602, 3],
        [603, 4],
      ]),
    ).toMatchObject({
      lowestScores: [498, 542, 603, 636],
      source: "La. Admin. Code tit. 28 XI-7311",
      notes: "",
    });
  });

  test("where the file disagrees it wins, and the user is told", () => {
    const { lowestScores, brackets, notes } = writing(3, [
      [605, 3],
      [611, 4],
    ]);
    expect(lowestScores).toEqual([498, 542, 608, 636]);
    expect(brackets).toEqual([null, null, { below: 605, reached: 611 }, null]);
    expect(notes).toMatch(/grade 3 writing level 4 is 606 to 611, not 603/);
  });

  test("an unknown cut is the middle of its bracket, has no source, and survives being saved", () => {
    const { cohort, lowestScores, source } = writing(6, [
      [400, 1],
      [420, 2],
      [470, 3],
      [559, 3],
      [560, 4],
      [600, 5],
    ]);
    expect([lowestScores, source]).toEqual([[410, 445, 560, 580], "Estimated from the levels in your files"]);
    const saved = readCuts(file(cutsCsv(cohort.standard, cutsInForce(cohort))));
    expect(saved.filter(({ grade, of }) => grade === 6 && of === "writing")).toMatchObject(
      lowestScores.map((score) => ({ score, source })),
    );
  });

  test("a level that nobody reached lies above every score, and is called rough", () => {
    const { lowestScores = [], notes } = writing(6, [
      [420, 2],
      [480, 3],
    ]);
    expect(lowestScores[2]).toBeGreaterThan(480);
    expect(notes).toMatch(/only one side of the cut that exits for grade 6 writing \(above 480\)/);
  });

  test("one mistyped level does not move a cut", () => {
    const { lowestScores = [], notes } = writing(6, [
      [430, 4],
      [500, 3],
      [520, 3],
      [559, 3],
      [560, 4],
    ]);
    expect(lowestScores[2]).toBe(560);
    expect(notes).toMatch(/fit no single set of cuts/);
  });

  test("without levels a gap stays a gap, until all four cuts are typed in", () => {
    const typed = (...scores: number[]) => ({
      edits: scores.map((score, at) => ({ grade: 6, of: "writing" as const, level: at + 2, score })),
    });
    expect(writing(6, [[500, ""]], typed(400, 450, 550)).lowestScores).toBeUndefined();
    expect(writing(6, [[500, ""]], typed(400, 450, 550, 600))).toMatchObject({
      lowestScores: [400, 450, 550, 600],
      source: "Typed in",
    });
    expect(() => writing(6, [[500, ""]], typed(400, 390))).toThrow(/rise from level 2 to level 5/);
  });

  test("whatever the true cuts and however few the tests, the cuts found give every test its own level", () => {
    const anyCuts = fc.uniqueArray(fc.integer({ min: 400, max: 700 }), { minLength: 4, maxLength: 4 });
    const anyScores = fc.array(fc.integer({ min: 350, max: 750 }), { minLength: 1, maxLength: 12 });
    const levelBy = (cuts: number[], score: number) => 1 + cuts.filter((cut) => score >= cut).length;
    const property = fc.property(fc.constantFrom(3, 6), anyCuts, anyScores, (grade, truth, scores) => {
      const { lowestScores = [] } = writing(
        grade,
        scores.map((score) => [score, levelBy(truth, score)]),
      );
      expect(lowestScores.filter(Number.isFinite)).toHaveLength(4);
      expect(scores.map((score) => levelBy(lowestScores, score))).toEqual(
        scores.map((score) => levelBy(truth, score)),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe("one score", () => {
  function wida(
    spring: number,
    state: string,
    results: [grade: number, score: number, level: string][],
    choices?: CutChoices,
  ) {
    const rows = results.map((result, id) => ({
      ...widaRow(`${id}`, spring, ...result),
      "State Name Abbreviation": state,
    }));
    const resolved = resolveStandard(
      readCohort([exportOf("wida_access_2021_to_2025", rows)]).cohort,
      null,
      choices,
    );
    return { cuts: exitsOf(resolved, spring), notes: resolved.notes.join(" ") };
  }

  test("the file's state picks the rule, and the table gives its scores", () => {
    const { cuts, notes } = wida(2024, "WA", [[3, 340, "4.0"]]);
    // Grade 1 exits at level 4.0. Grade 3 exits at 4.7, which is 70% of the way from 340 to 371.
    expect([cuts?.byGrade.get(1), cuts?.byGrade.get(3)]).toEqual([315, 362]);
    expect(cuts?.source).toMatch(/interpolated/);
    expect(notes).toMatch(/Washington \(source: ospi/);
  });

  test("with no known state there is no rule until the user gives one", () => {
    expect(wida(2024, "", [[3, 340, "4.0"]])).toMatchObject({
      cuts: null,
      notes: expect.stringContaining("differs by state"),
    });
    expect(wida(2024, "", [[3, 340, "4.0"]], { exitRule: "georgia" }).cuts?.byGrade.get(3)).toBe(371);
    expect(() => wida(2024, "", [[3, 340, "4.0"]], { exitRule: "california" })).toThrow(/not for the test/);
  });

  test("the files' levels correct the table of their own spring", () => {
    // The table has 394 in grade 3, and 381 in grade 4.
    const { cuts } = wida(
      2026,
      "",
      [
        [3, 380, "4.4"],
        [3, 384, "4.5"],
        [4, 370, "4.1"],
      ],
      { exitRule: 4.5 },
    );
    expect([cuts?.byGrade.get(3), cuts?.byGrade.get(4)]).toEqual([382, 381]);
    expect(cuts?.source).toMatch("Estimated from the levels in your files");
  });

  test("a cut that was typed and then cleared leaves no rule", () => {
    const edits = [{ grade: 3, of: "score" as const, score: null }];
    expect(
      exitsOf(resolveStandard(read(["student,grade,score", "a,3,70"]).cohort, null, { edits })),
    ).toBeNull();
  });

  test("a level that was typed as a score is refused", () => {
    const edits = [{ grade: 3, of: "score" as const, score: 4.8 }];
    expect(() => wida(2026, "IL", [[3, 380, "4.1"]], { edits })).toThrow(/cannot be 4.8.*looks like a level/);
    expect(() => resolveStandard(read(["student,grade,score", "a,3,370"]).cohort, null, { edits })).toThrow(
      /cannot be 4.8/,
    );
    expect(() => wida(2026, "IL", [[3, 380, "4.1"]], { exitRule: 7 })).toThrow(/highest on WIDA ACCESS is 6/);
  });

  test("ELPAC exits at level 4, also in a plain file that is named so", () => {
    const { cohort } = read(["student,year,grade,score", "a,2024,10,1600"], { test: "elpac" });
    expect(exitsOf(resolveStandard(cohort, null))).toMatchObject({
      byGrade: expect.toSatisfy((cuts) => cuts.get(10) === 1606),
    });
  });

  test("the user's cuts stand, with their edits and a second test", () => {
    const given = readCuts(file("grade,cut,cut2\n2,60,\n3,65,2400"));
    const edits = [{ grade: 3, of: "score" as const, score: 66 }];
    const resolved = resolveStandard(read(["student,grade,score,score2", "a,3,70,2500"]).cohort, given, {
      edits,
    });
    expect(["score", "score2"].map((of) => [...exitsOf(resolved, null, of).byGrade])).toEqual([
      [
        [2, 60],
        [3, 66],
      ],
      [[3, 2400]],
    ]);
    expect(() => resolveStandard(read(["student,grade,score", "a,3,70"]).cohort, given)).toThrow(
      /cuts for a second test/,
    );
  });
});
