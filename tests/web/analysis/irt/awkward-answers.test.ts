import { describe, expect, test } from "vitest";
import { calibrationCsv } from "../../../../web/analysis/irt/exports.ts";
import { indices } from "../../../../web/base/arrays.ts";
import { TooLittleData } from "../../../../web/base/too-little-data.ts";
import { readDesign } from "../../../../web/io/items/read-design.ts";
import { readItems } from "../../../../web/io/items/read-items.ts";
import { file, problemsOf } from "../../io/helpers.ts";
import { calibrated, csv, scored, simulated } from "./helpers.ts";

const ITEMS = file(["item,x,y,d1,d2", "q1,1.2,0,0.3,", "q2,1.5,0,1,-1", "q3,0,1.1,-0.2,"], "items.csv");
const { answers, design } = simulated({
  dimensions: ["x", "y"],
  itemsEach: 5,
  students: 400,
  categories: (item) => (item ? 2 : 3),
});
const withColumn = (column: number, change: (cell: string | number) => string | number) =>
  answers.map((row, at) => (at === 0 ? row : row.with(column, change(row[column]))));
const asJson = (value: unknown) => file(JSON.stringify(value), "items.json");

describe("test takers", () => {
  const { students } = scored(file(["id,q1,q2,q3", "007,1,1,0", "7,,NA,", "c,1,,0", "d,1,1,"]), ITEMS);

  test("one with no answers is listed, and not scored", () => {
    expect(students.map(({ student }) => student)).toEqual(["007", "7", "c", "d"]);
    expect(students[1]).toMatchObject({ estimates: null, se: null, scaleScores: [null, null, null] });
  });

  test("missing answers widen the standard error, and a dimension with none gets no scale score", () => {
    expect(students[2].se?.[0]).toBeGreaterThan(Number(students[0].se?.[0]));
    expect(students[3].scaleScores).toEqual([students[0].scaleScores[0], null, null]);
  });

  test("without ids, a row of empty cells keeps its place", () => {
    const found = scored(file(["q1,q2,q3", "1,1,0", ",,", "", "0,0,0", ""]), ITEMS).students;
    expect(found.map(({ student, answered }) => `${student}:${answered}`)).toEqual(["1:3", "2:0", "3:3"]);
  });

  test("1,300 answers give the posterior that a fine grid does", () => {
    const names = indices(1300).map((item) => `q${item}`);
    const patterns = [() => 1, () => 0, (item: number) => Number(item < 650)];
    const long = scored(
      csv([names, ...patterns.map((pattern) => names.map((_, item) => pattern(item)))]),
      csv([["item", "x", "d1"], ...names.map((name) => [name, 1.5, -2])]),
    );
    const grid = indices(4001).map((step) => (step - 2000) / 200);
    [1300, 0, 650].forEach((right, at) => {
      const logs = grid.map(
        (x) => right * (1.5 * x - 2) - 1300 * Math.log1p(Math.exp(1.5 * x - 2)) - (x * x) / 2,
      );
      const peak = Math.max(...logs);
      const moment = (power: number) =>
        logs.reduce((sum, log, step) => sum + Math.exp(log - peak) * grid[step] ** power, 0);
      const centre = moment(1) / moment(0);
      expect(long.students[at].estimates?.[0]).toBeCloseTo(centre, 4);
      expect(long.students[at].se?.[0]).toBeCloseTo(Math.sqrt(moment(2) / moment(0) - centre ** 2), 4);
    });
  });
});

describe("calibration", () => {
  const plain = calibrated(csv(answers), csv(design)).fit;

  test("a category that nobody chose keeps the labels, is named, and changes no estimate", () => {
    const gapped = csv(withColumn(1, (cell) => (cell === 2 ? 3 : cell)));
    const { fit } = calibrated(gapped, csv(design));
    expect(fit.items[0]).toEqual({ ...plain.items[0], categories: [0, 1, 3] });
    expect(fit.notes.join()).toContain('Nobody chose category 2 of "q1"');
    expect(scored(gapped, asJson(fit)).students).toEqual(scored(csv(answers), asJson(plain)).students);
    expect(readItems(file(calibrationCsv(fit))).items).toEqual(readItems(asJson(fit)).items);
    expect(scored(csv(answers), asJson(fit)).notes.join()).toContain("counts as the next one down");
  });

  test("an item that everybody got right is named, and the rest are calibrated without it", () => {
    const easy = csv(withColumn(2, () => 1));
    const { fit } = calibrated(easy, csv(design));
    const without = calibrated(easy, csv(design.toSpliced(2, 1))).fit;
    expect(fit.items[1]).toMatchObject({
      item: "q2",
      slopes: [0, 0],
      intercepts: [],
      reason: "Every answer was 1.",
    });
    expect(fit.notes.join()).toContain('"q2"');
    expect(fit.items.toSpliced(1, 1)).toEqual(without.items);
    expect(scored(easy, asJson(fit)).students).toEqual(scored(easy, asJson(without)).students);
  });

  test("the order of rows and columns does not matter", () => {
    const { fit } = calibrated(
      csv([answers[0], ...answers.slice(1).reverse()].map((row) => row.toReversed())),
      csv(design),
    );
    expect(fit.logLikelihood).toBeCloseTo(plain.logLikelihood, 1);
    expect(fit.items[3].slopes[0]).toBeCloseTo(plain.items[3].slopes[0], 5);
  });

  test("a repeated item gets a finite slope, and a wrong key a negative one; both are named", () => {
    const twins = answers.map((row, at) =>
      at === 0 ? row : row.with(3, row[2]).with(8, row[8] === "" ? "" : 1 - Number(row[8])),
    );
    const { fit } = calibrated(csv(twins), csv(design));
    expect(fit.converged).toBe(true);
    expect(fit.items[1].slopes[0]).toBeLessThan(15);
    expect(fit.notes.join()).toMatch(/do worse on "q8".*held back in "q2", "q3"/);
  });

  test("an item that all but one got right, and a category chosen once, get finite estimates", () => {
    const rare = withColumn(2, () => 1).map((row, at) => (at === 7 ? row.with(2, 0).with(1, 3) : row));
    const { fit } = calibrated(csv(rare), csv(design));
    expect(fit.converged).toBe(true);
    expect(fit.items[0].intercepts[2]).toBeLessThan(-4);
    expect(fit.items[1].intercepts[0]).toBeGreaterThan(4);
    expect(fit.items[3].slopes[0]).toBeCloseTo(plain.items[3].slopes[0], 0);
  });

  test("too few test takers, or too few items, give no trustworthy fit", () => {
    expect(() => calibrated(csv(answers.slice(0, 20)), csv(design))).toThrow(TooLittleData);
    const { fit } = calibrated(csv(answers), file(["item,x", "q2,1", "q3,1"]));
    expect(fit.converged).toBe(false);
    expect(fit.warning).toContain("do not determine");
  });
});

describe("bad input names its place", () => {
  const placeOf = (action: () => unknown) => problemsOf(action).map(({ row, column }) => [row, column])[0];

  test.each([
    [["id,q1,q2,q3", "a,1,B,0"], 2, "q2"],
    [["id,q1,q2,q3", "a,1,0,0", "b,9,0,0"], 3, "q1"],
    [["id,q1,q2,q3", "a,1,0.5,0"], 2, "q2"],
    [["id,q1,q2,q3", "9.90694E+11,1,0,0"], 2, "id"],
    [["id,q1,q2,q3", "a,1,0,0", "Total,1,0,0"], 3, "id"],
    [["id,q1,q1,q3", "a,1,0,0"], 1, "q1"],
    [["id,score", "a,1"], 1, undefined],
  ])("responses %j", (lines, row, column) => {
    expect(placeOf(() => scored(file(lines), ITEMS))).toEqual([row, column]);
  });

  test.each([
    [["item,x", "q1,1", "q1,1"], 3, "item"],
    [["item,x", "q1,1", "q2,0"], 3, "item"],
    [["item,x", "q1,1.7"], 2, "x"],
    [["item,x,y", "q1,1,1", "q2,1,1"], undefined, "y"],
    [["item,x,anchor", "q1,1,a", "q2,1,b"], 2, "anchor"],
  ])("design %j", (lines, row, column) => {
    expect(placeOf(() => readDesign(file(lines)))).toEqual([row, column]);
  });

  test.each([
    [["item,x,d1,d2", "q1,1,-1,1"], 2, "d2"],
    [["item,x,d1,d2", "q1,1,,1"], 2, "d1"],
    [["item,x,d1", "q1,steep,0"], 2, "x"],
    [["item,x,d1,guessing", "q1,1,0,1.2"], 2, "guessing"],
    [["item,a,b", "q1,1,0"], 1, undefined],
  ])("items %j", (lines, row, column) => {
    expect(placeOf(() => readItems(file(lines)))).toEqual([row, column]);
  });

  test("a saved calibration that was cut short or edited", () => {
    const saved = { dimensions: ["x", "y"], items: [{ item: "q1", slopes: [1, 0], intercepts: [0] }] };
    const messageOf = (items: ReturnType<typeof file>) =>
      problemsOf(() => scored(csv(answers.slice(0, 1).concat([["a", 1]])), items))[0].message;
    expect(messageOf(file(JSON.stringify(saved).slice(0, -4)))).toContain("not complete JSON");
    expect(messageOf(asJson({ ...saved, dimensions: ["x"] }))).toContain("must be a list of 1");
    expect(
      messageOf(
        asJson({
          ...saved,
          correlations: [
            [1, 1.5],
            [1.5, 1],
          ],
        }),
      ),
    ).toContain("not possible");
  });
});
