import { expect, test } from "vitest";
import { indices } from "../../../web/base/arrays.ts";
import { loadEngine } from "../../../web/engine/engine.ts";
import { joinBlocks, splitIntoBlocks } from "../../../web/engine/parameter-blocks.ts";

const blocks = (await loadEngine()).parameterBlocks({
  model: {
    hazard: true,
    link: "logit",
    scoreTerm: "score",
    shared: "interceptAndSlope",
    randomSlopes: true,
    schoolEffects: true,
    priors: "default",
  },
  scores: 2,
  growthColumns: 3,
  hazardColumns: 5,
});
// Coefficients for growth, the hazard, the score and the link; then covariances of 2, 4, 4 and 1 dimensions.
const vector = indices(2 * 3 + 5 + 1 + 4 + (3 + 10 + 10 + 1));

test("each parameter is in exactly one block", () => {
  const split = splitIntoBlocks(blocks, vector);
  expect(
    JSON.stringify(split)
      .match(/\d+/g)
      .map(Number)
      .toSorted((a, b) => a - b),
  ).toEqual(vector);
  expect(split.student.atanhPartialCorrelations).toHaveLength(6);
  expect(joinBlocks(blocks, split)).toEqual(vector);
});

test("a block of the wrong size is refused", () => {
  const split = splitIntoBlocks(blocks, vector);
  expect(() => joinBlocks(blocks, { ...split, link: [0] })).toThrow("parameters.link needs 4 values");
});
