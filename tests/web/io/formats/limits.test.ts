import { expect, test } from "vitest";
import { read } from "../helpers.ts";

test("more schools than any state has are refused", () => {
  const rows = Array.from({ length: 50_001 }, (_, student) => `${student},School ${student},3,500`);
  expect(() => read(["student,school,grade,score", ...rows])).toThrow(/50,001 schools.*right column/);
});
