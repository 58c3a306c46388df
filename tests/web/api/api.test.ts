import { expect, test } from "vitest";
import { classify, fitModel, forecastUsingModel, InputError } from "../../../web/api/index.ts";
import { chancesOf, fileAt, largestGap } from "../analysis/helpers.ts";

const files = [fileAt("public/example-study.csv")];

test("fits, saves, and forecasts the same from what it saved", async () => {
  const fitted = await fitModel(files, {
    cuts: fileAt("public/example-study-cuts.csv"),
    growth: "time + swd",
  });
  expect(fitted.summary.model.growth).toBe("time + swd");
  const again = await forecastUsingModel(fitted.save(), files);
  expect(largestGap(chancesOf(again.students), chancesOf(fitted.forecast().students))).toBeLessThan(1e-9);
  expect(again.simulated).toBe(true);
});

test("classifies, and rejects bad input with its problems", async () => {
  const bytes = new TextEncoder().encode(
    "student,grade,listening,speaking,reading,writing\n1,3,800,800,800,800\n",
  );
  expect((await classify([{ name: "a.csv", bytes }]))[0].profile.status).toBe("Proficient");
  await expect(classify(files)).rejects.toBeInstanceOf(InputError);
});
