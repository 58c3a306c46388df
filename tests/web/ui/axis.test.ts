import { expect, test } from "vitest";
import { scoreAxis, spreadApart } from "../../../web/ui/charts/axis.ts";

test("a single score still gets an axis with some length", () => {
  expect(scoreAxis("Score", [500, null]).domain).toEqual([499, 501]);
});

test("labels move apart, and stay above the limit", () => {
  const labels = [95, 10, 94, 12].map((position) => ({ position }));
  expect(spreadApart(labels, 16, 100).map(({ position }) => position)).toEqual([10, 26, 84, 100]);
});
