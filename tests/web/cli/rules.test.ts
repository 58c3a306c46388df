import { expect, test } from "vitest";
import { workspace } from "./run.ts";

const { run, write } = workspace();
// In grade 1, A is 51, 47, -64 and 37 points from level 4.
write("one.csv", "student,grade,listening,speaking,reading,writing\nA,1,600,640,520,650\n");

test("rules lists who exits under one rule only, and takes weights by name", () => {
  expect(JSON.parse(run("rules one.csv --format json").stdout)).toMatchObject({
    compositeOnly: 1,
    differing: [{ student: "A" }],
  });
  const byReading = run(
    "rules one.csv --weights reading=70,writing=10,listening=10,speaking=10 --format json",
  );
  expect(JSON.parse(byReading.stdout)).toMatchObject({ neither: 1, differing: [] });
});

test.each(["--weights 15,15,35,35", "--composite-cut 550", "--minimum-level 6"])(
  "%s is bad usage",
  (option) => {
    expect(run(`rules one.csv ${option}`).status).toBe(2);
  },
);
