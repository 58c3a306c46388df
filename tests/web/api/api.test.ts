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

test("for ELPA21, a cuts file replaces only its own rows of the built-in cuts", async () => {
  const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
  const tests = file("a.csv", "student,grade,listening,speaking,reading,writing\n1,3,800,800,800,800\n");
  const cuts = file("cuts.csv", "grade,domain,level2,level3,level4,level5\n3,reading,500,600,850,900\n");
  expect((await classify([tests], { cuts, test: "elpa21" }))[0].profile.status).toBe("Progressing");
});
