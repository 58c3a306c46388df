// The simulator slows the growth of students with a disability, and the default does not look at that column.
import { expect, test } from "vitest";
import { overpromisedGroups } from "../../../../web/analysis/evidence/overpromised.ts";
import { run } from "../../../../web/app/run.ts";
import { accessDistrict, filesOf } from "../../../worlds/access.js";
import { forecastsFrom, mean } from "../../../worlds/judge.ts";

test("Evidence names a group that is promised too much, and the terms that it offers mend that", {
  tags: ["long"],
}, async () => {
  const district = accessDistrict(51, { n: 2000, iep: 0.25, state: "VA" });
  const files = { results: filesOf(district) };
  const { data } = await run({ task: "evidence", files });
  const found = overpromisedGroups(data.evaluation);
  expect(found.map(({ column }) => column)).toEqual(["IEP Status"]);
  expect(found[0].sentence).toMatch(/"IEP Status" is "Y"/);

  const futures = [1, 2, 3, 4, 5].map((draw) => district.future(draw));
  const excessWith = async (model) => {
    const forecasts = await forecastsFrom(files, { model });
    const excesses = district.current.flatMap(({ id, iep }, at) => {
      const chance = forecasts.get(id)?.exitBy[2];
      return iep && chance >= 0 ? chance - mean(futures.map((future) => future[at].at(-1).met)) : [];
    });
    return mean(excesses);
  };
  const [usual, mended] = [await excessWith({}), await excessWith({ growth: found[0].growth })];
  expect(usual).toBeGreaterThan(0.05);
  expect(Math.abs(mended)).toBeLessThan(0.7 * usual);
});

test("a poor year for everyone, or a shortfall that could be luck, names no group", () => {
  const group = (name, rows, forecast, estimate, reach) => ({
    group: name,
    calibration: { rows, forecast, observed: { estimate, low: estimate - reach, high: estimate + reach } },
  });
  const foundAmong = (...groups) =>
    overpromisedGroups({ pastYears: { horizons: [{ years: 1, byGroup: [{ column: "swd", groups }] }] } })
      .length;
  expect(foundAmong(group("0", 900, 0.2, 0.2, 0.02), group("1", 300, 0.2, 0.1, 0.03))).toBe(1);
  expect(foundAmong(group("0", 900, 0.2, 0.1, 0.02), group("1", 300, 0.2, 0.1, 0.03))).toBe(0);
  expect(foundAmong(group("0", 900, 0.2, 0.2, 0.02), group("1", 30, 0.2, 0.1, 0.08))).toBe(0);
});
