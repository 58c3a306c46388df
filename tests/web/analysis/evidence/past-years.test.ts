import { describe, expect, test } from "vitest";
import { groupName, shareWithin, verdictOf } from "../../../../web/analysis/evidence/presentation.ts";
import { run } from "../../../../web/app/run.ts";
import { brierOf, district, filesOf, forecastsFrom } from "../../../worlds/judge.ts";
import { widaDistrict } from "../../../worlds/wida.js";
import { filesOf as exportsOf } from "../../../worlds/wida-outcomes.ts";

describe("a district with an exit-free past spring and a pending last one", async () => {
  const made = district(3, "n=900 years=6");
  const years = [...new Set(made.tests.map(({ year }) => Number(year)))].sort();
  const [exitFree, pending] = [years[3], years[5]];
  const tests = made.tests.map((row) => {
    const number = Number(row.student.replace(/\D/g, ""));
    return {
      ...row,
      exited: [exitFree, pending].includes(Number(row.year)) ? "0" : row.exited,
      IEP: number % 4 === 0 ? "Y" : "N",
      Program: number % 3 === 0 ? "Dual language" : "Pull-out",
      Nickname: `Kid ${number}`,
      "Local ID": String(number % 5),
      "Math Level": String(1 + (number % 4)),
    };
  });
  const files = filesOf(tests, made.cuts);
  const { evaluation, groupColumns, checks } = (await run({ task: "evidence", files })).data;
  const { byYear, horizons, scores } = evaluation.pastYears;

  test("neither spring is in the pooled figures, and notes say so", () => {
    expect(byYear.map(({ to, pooled }) => [to, pooled])).toEqual([
      [years[2], true],
      [exitFree, false],
      [years[4], true],
    ]);
    expect(horizons.map(({ years: ahead, rows }) => [ahead, rows])).toEqual([
      [1, byYear[0].exits.students + byYear[2].exits.students],
    ]);
    expect(evaluation.notes).toEqual([
      expect.stringMatching(`spring ${exitFree}.*left out`),
      expect.stringMatching(`spring ${pending}.*yet to be entered`),
    ]);
    expect(checks.learned.exitFreeYears).toEqual([exitFree, pending]);
    expect(checks.exits.map(({ value }) => value)).not.toContain(exitFree);
  });

  test("a year's row scores the very forecasts that the files then gave", async () => {
    const {
      from,
      exits,
      horizons: [next],
    } = byYear[0];
    const forecasts = await forecastsFrom(
      filesOf(
        tests.filter(({ year }) => year <= from),
        made.cuts,
      ),
    );
    const checked = tests.filter(
      ({ student, year, exited }, at) =>
        Number(year) === from + 1 &&
        exited !== "" &&
        Number(tests[at - 1]?.year) === from &&
        tests[at - 1].student === student &&
        forecasts.get(student)?.exitBy.length > 0,
    );
    const outcomes = checked.map(({ exited }) => Number(exited));
    const exited = outcomes.filter(Boolean).length;
    expect([exits.students, exits.observed]).toEqual([checked.length, exited]);
    expect(next.model.brier).toBeCloseTo(
      brierOf(
        checked.map(({ student }) => forecasts.get(student).exitBy[0]),
        outcomes,
      ),
      8,
    );
    expect(next.nobodyExits.accuracy).toBeCloseTo(1 - exited / checked.length, 8);
  });

  test("about four scores in five fall inside their range", () => {
    expect(Math.abs(shareWithin(scores) - 0.8)).toBeLessThan(0.05);
  });

  test("students are not held out, since past years were tested", () => {
    expect([evaluation.verdictFrom, evaluation.heldOutStudents.horizons]).toEqual(["pastYears", []]);
  });

  test("groups keep the file's labels, and their shares right add up to everyone's", () => {
    const { groups } = horizons[0].byGroup.find(({ column }) => column === "IEP");
    expect(groups.map(({ group }) => group)).toEqual(["N", "Y"]);
    for (const method of ["model", "baseline"]) {
      const right = groups.reduce((sum, one) => sum + one.right[method] * one.calibration.rows, 0);
      expect(right / horizons[0].rows).toBeCloseTo(horizons[0][method].accuracy, 8);
    }
  });

  test("only groups are offered, and a refusal quotes no name or id", async () => {
    expect(groupColumns).toEqual(["IEP", "Program", "school"]);
    for (const by of ["Nickname", "student"]) {
      const { problems } = await run({ task: "groups", by, files }).catch((error) => error);
      expect(problems[0].message).toMatch(/^This column [^"]*groups\.$/);
    }
  });
});

test.for([
  [[0.16, 0.16, 0.16], 0.75, 0.005, /Exitcast did better.*3 of 3 years/],
  [[0.16, 0.16, 0.16], 0.75, 0.02, /could be luck/],
  [[0.171, 0.171, 0.171], 0.78, 0.02, /simple method did better.*3 of 3 years.*luck/],
  [[0.19, 0.19, 0.16], 0.75, 0.005, /simple method did better.*2 of 3 years.*with care/],
  [[0.171, 0.171, 0.14], 0.75, 0.005, /simple method did better in 2 of 3 years/],
  [[0.16, 0.16, 0.16], 0.72, 0.005, /simple method was right more often/],
])(
  "the verdict on Brier scores %j and accuracy %d, against .17 and .75",
  ([briers, accuracy, doubt, verdict]) => {
    const horizon = (brier) => ({
      years: 1,
      model: { brier, accuracy },
      baseline: { brier: 0.17, accuracy: 0.75 },
      gain: { brier: { estimate: 0.17 - brier, low: 0.17 - brier - doubt, high: 0.17 - brier + doubt } },
    });
    const pastYears = {
      horizons: [horizon((briers[0] + briers[1] + briers[2]) / 3)],
      byYear: briers.map((brier) => ({ horizons: [horizon(brier)] })),
    };
    expect(verdictOf({ verdictFrom: "pastYears", pastYears })).toMatch(verdict);
  },
);

test("the verdict owns up to a loss further ahead", () => {
  const horizon = (years, lead) => ({
    years,
    model: { accuracy: 0.75 },
    baseline: { accuracy: 0.75 },
    gain: { brier: { estimate: lead, low: lead - 0.005, high: lead + 0.005 } },
  });
  const pastYears = { horizons: [horizon(1, 0.01), horizon(2, -0.01), horizon(3, -0.001)], byYear: [] };
  expect(verdictOf({ verdictFrom: "pastYears", pastYears })).toMatch(
    /Exitcast did better.*For 2 years ahead, the simple/,
  );
});

test("of a WIDA export's columns only the groups are offered, and students are held out on request", async () => {
  const files = { results: exportsOf(widaDistrict(1, { first: 2024, entrants: 60 })) };
  const { groupColumns, evaluation } = (await run({ task: "evidence", files, holdOutStudents: true })).data;
  expect(groupColumns).toEqual(["Native Language", "IEP Status", "school"]);
  expect([evaluation.verdictFrom, evaluation.heldOutStudents.horizons[0].years]).toEqual(["pastYears", 1]);
});

test("0 and 1 read as no and yes only in a column of flags", () => {
  expect(groupName("swd", "0", ["0", "1", "not recorded"])).toBe("no");
  expect(groupName("tier", "1", ["1", "2"])).toBe("1");
  expect(groupName("gender", "1", ["0", "1"])).toBe("1");
});
