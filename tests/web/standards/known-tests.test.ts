import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkedDefinition } from "../../../web/standards/check-definition.ts";
import { BUILT_IN_TESTS, testMentionedIn } from "../../../web/standards/known-tests.ts";
import { ladderOf, levelOfScore, scoreForLevel } from "../../../web/standards/ladders.ts";
import { converterFor } from "../../../web/standards/scales.ts";

const wida = BUILT_IN_TESTS.find(({ id }) => id === "wida");

test.each(BUILT_IN_TESTS)(
  "$name is a definition that a user could have written, with its sources",
  (definition) => {
    expect(checkedDefinition(definition)).toEqual(definition);
    for (const rule of definition.rules ?? [])
      expect(rule).toMatchObject({ source: expect.any(String), asOf: expect.any(Number) });
  },
);

test("a test is known by a whole word of its name", () => {
  expect(
    ["Summative ELPAC", "ELPA Summative", "ACCESS for ELLs", "TELPAS"].map(
      (text) => testMentionedIn(text)?.id,
    ),
  ).toEqual(["elpac", "elpa21", "wida", "telpas"]);
});

test("no code outside the definitions, the rules for targets, the vendors' layouts and the examples names a test", () => {
  const isData =
    /^(analysis\/targets\/rules.ts|engine\/generated\/|io\/columns\/layouts\/layouts.ts|ui\/views\/start\/examples.ts)/;
  const names = new RegExp(
    `\\b(${BUILT_IN_TESTS.map(({ id }) => id).join("|")})|_(${BUILT_IN_TESTS.map(({ id }) => id).join("|")})`,
    "i",
  );
  const sources = readdirSync("web", { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.tsx?$/.test(path) && !isData.test(path));
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter((path) => names.test(readFileSync(`web/${path}`, "utf8")))).toEqual([]);
});

describe("WIDA's levels", () => {
  // WIDA's tables of October 2026. The definition holds none of 2026's cuts, and only whole levels of 2027's.
  test.each([
    [2026, "wida_overall_cuts_2026_only.csv", 90],
    [2027, "wida_overall_cuts_from_2027.csv", 91],
  ])("in %i are the published ones, to the point", (spring, name, count) => {
    const [header, ...rows] = readFileSync(`tests/reference/wida/${name}`, "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const cuts = rows.flatMap((cells, grade) =>
      header.flatMap((title, at) =>
        at > 0 && cells[at]
          ? { grade, level: Number(title.slice("level".length)), cut: Number(cells[at]) }
          : [],
      ),
    );
    expect(cuts).toHaveLength(count);
    expect(
      cuts.map(({ grade, level }) => ({
        grade,
        level,
        cut: scoreForLevel(ladderOf(wida, "score", grade, spring), level),
      })),
    ).toEqual(cuts);
  });

  test("of one score differ by spring, and are unknown without one", () => {
    expect(
      [2025, 2026, 2027, null].map((spring) => levelOfScore(ladderOf(wida, "score", 4, spring), 401)),
    ).toEqual([5.7, 5, 4.4, Number.NaN]);
  });

  test("keep their order on the other scale, and a score comes back as it was", () => {
    const convert = converterFor(wida, "score");
    for (const grade of [0, 1, 4, 12]) {
      const linked = Array.from({ length: 300 }, (_, step) => convert(100 + step, grade, 0, 1));
      expect(linked.every((score, step) => step === 0 || score > linked[step - 1])).toBe(true);
      expect(convert(linked[200], grade, 1, 0)).toBeCloseTo(300, 9);
    }
  });
});
