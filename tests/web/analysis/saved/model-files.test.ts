import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCohortFor } from "../../../../web/analysis/saved/read-for-model.ts";
import { forecastsIn } from "../../../../web/analysis/students/student-table.ts";
import { InputError } from "../../../../web/base/problem.ts";
import { forecastsFrom, mean } from "../../../worlds/judge.ts";
import { studentsIn } from "../../student-tables.ts";
import { analyseUsing, chancesOf, cohortOf, engine, fileAt, forecastUsing, largestGap } from "../helpers.ts";
import { figuresOf, modelFrom } from "./helpers.ts";

// These files were written by the releases of their versions. Never write them again.
const FOLDER = "tests/reference/models";
const KINDS = ["domains", "score"];
const textOf = (kind) => readFileSync(`${FOLDER}/version-1-${kind}.json`, "utf8");
const classFor = (saved, kind) => readCohortFor(saved, [fileAt(`${FOLDER}/class-${kind}.csv`)], {}).cohort;
const changed = (kind, change) => modelFrom(JSON.stringify({ ...JSON.parse(textOf(kind)), ...change }));

test.for(KINDS)("a version 1 file opens, and forecasts as it did when it was saved: %s", (kind) => {
  const saved = modelFrom(textOf(kind));
  const { students } = forecastUsing(engine, saved, classFor(saved, kind)).forecasts;
  const pinned = JSON.parse(readFileSync(`${FOLDER}/forecasts.json`, "utf8"))[kind];
  // The integration may be refined, which moves a chance by less than this.
  expect(largestGap(chancesOf([...forecastsIn(students)]), pinned)).toBeLessThan(0.01);
});

const PINNED_2 = JSON.parse(readFileSync(`${FOLDER}/version-2-forecasts.json`, "utf8"));

test.for(Object.keys(PINNED_2))(
  "a version 2 file forecasts everyone that it did, and nearly as it did: %s",
  async (kind) => {
    const [model, results] = ["json", "csv"].map((ending) => fileAt(`${FOLDER}/version-2-${kind}.${ending}`));
    const forecasts = await forecastsFrom({ results: [results], model });
    const moves = Object.entries(PINNED_2[kind]).flatMap(([student, chances]) =>
      chances.map((chance, spring) => Math.abs(forecasts.get(student).exitBy[spring] - chance)),
    );
    expect(mean(moves)).toBeLessThan(0.01);
  },
);

describe("a model is refused", () => {
  const pupil = { student: "1", grade: 3, score: 62, swd: 0, simulated: 1 };
  const attempt =
    (saved, row = pupil, test = undefined) =>
    () => {
      const cohort = cohortOf([row], { growth: "swd" });
      forecastUsing(engine, saved, { ...cohort, test: test ?? cohort.test });
    };

  test("for another test, by name", () => {
    expect(attempt(changed("domains", {}))).toThrow(
      /is for ELPA21 with 4 scores.*an unnamed test with 1 score/,
    );
    const elpac = changed("score", { test: { name: "ELPAC", scale: "" } });
    expect(attempt(elpac, pupil, { name: "AZELLA", scale: "" })).toThrow(/is for ELPAC, .* from AZELLA/);
  });

  test("for scores in other units", () => {
    expect(attempt(changed("score", {}), { ...pupil, score: 620 })).toThrow(/such as 620, are on another/);
  });

  test("for a real child, if it was learned from simulated ones", () => {
    const { simulated: _, ...real } = pupil;
    expect(attempt(changed("score", {}))).not.toThrow();
    expect(attempt(changed("score", {}), real)).toThrow(/must not forecast real ones/);
  });

  test("for a covariate of another kind", () => {
    expect(attempt(changed("score", {}), { ...pupil, swd: "sometimes" })).toThrow(/"swd".*does not know/);
  });

  test.for([
    ["", /not a saved Exitcast model/],
    ["[]", /not a saved Exitcast model/],
    [textOf("score").slice(0, 500), /cut short/],
    ['{"format":"exitcast-model","version":4}', /version 4.*newer Exitcast/],
    [
      textOf("score").replace('"link":"logit"', '"link":"probit"'),
      /"model.link" is missing or has an impossible/,
    ],
    [textOf("score").replace('"randomSlopes":true', '"randomSlopes":false'), /"draws" does not fit/],
  ])("when its file is not sound: %#", ([text, message]) => {
    expect(() => modelFrom(text)).toThrow(message);
  });
});

/** The way to every value, but only into the first two entries of a long list. */
function pathsIn(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  const keys = Object.keys(value).slice(0, Array.isArray(value) ? 2 : undefined);
  return [path, ...keys.flatMap((key) => pathsIn(value[key], [...path, key]))];
}

test.for(KINDS)("whatever is changed in a file, the result is chances or a message: %s", (kind) => {
  const text = textOf(kind);
  const cohort = classFor(modelFrom(text), kind);
  const paths = pathsIn(JSON.parse(text)).slice(1);
  const values = [
    0,
    -1,
    1,
    2,
    39,
    -39,
    1e12,
    -1e12,
    1e-300,
    1e300,
    null,
    true,
    false,
    "",
    "time",
    [],
    {},
    undefined,
  ];
  const changes = fc.array(fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...values)), {
    minLength: 1,
    maxLength: 2,
  });
  const property = fc.property(changes, (edits) => {
    const json = JSON.parse(text);
    for (const [path, value] of edits) {
      const parent = path.slice(0, -1).reduce((object, key) => object?.[key], json);
      if (typeof parent === "object" && parent) parent[path.at(-1)] = structuredClone(value);
    }
    try {
      const analysis = analyseUsing(engine, modelFrom(JSON.stringify(json)), cohort);
      analysis.student(0);
      return figuresOf(studentsIn(analysis.report).flatMap(({ forecast }) => forecast ?? [])).every(
        (chance) => chance >= 0 && chance <= 1,
      );
    } catch (error) {
      if (error instanceof InputError) return true;
      throw error;
    }
  });
  fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 400), seed: 1 });
});
