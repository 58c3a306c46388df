import { expect, test } from "vitest";
import { workspace } from "./run.ts";

const { write, run } = workspace();

test("what the files cover is printed, and the flags correct it", () => {
  const tests = ["a,East,2024,2", "a,East,2025,3", "b,East,2024,3", "b,East,2025,4", "c,West,2024,2"];
  const header = "student,school,year,grade,listening,speaking,reading,writing";
  write("tests.csv", [header, ...tests.map((test) => `${test},450,450,450,450`)].join("\n"));
  expect(run("classify tests.csv").stderr).toContain("The files cover springs 2024 to 2025, from grade 2.");
  expect(run("classify tests.csv --first-year 2020 --last-year 2026 --lowest-grade K").stderr).toContain(
    "The files cover springs 2020 to 2026, from grade K.",
  );
  expect(run("classify tests.csv --awaiting west").stderr).toContain('not in yet for "West"');
  expect(run("classify tests.csv --awaiting North")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no such school"),
  });
});
