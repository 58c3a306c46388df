// The expected rows are written from each state's sources, which web/standards/states.json lists.

import { describe, expect, test } from "vitest";
import { fieldsOf } from "../../../web/analysis/students/fields.ts";
import { run } from "../../../web/app/run.ts";
import { describeRoutes } from "../../../web/standards/requirement.ts";
import { staffRoutesOf } from "../../../web/standards/standard.ts";
import { idOfState, STATES } from "../../../web/standards/states.ts";
import { file } from "../io/helpers.ts";

const DOMAINS = ["listening", "speaking", "reading", "writing"];
const LEVELS = DOMAINS.map((domain) => `${domain}_level`);
const WIDA = [
  `student,year,grade,score,level,${DOMAINS},${LEVELS},literacy_level`,
  "a,2027,3,340,3.4,350,350,340,330,4.0,3.5,3.4,3.1,3.2",
];
const CLASSES = {
  "WIDA ACCESS": WIDA,
  ELPA21: [`student,year,grade,${DOMAINS}`, "a,2026,3,500,560,570,560"],
  ELPAC: ["student,year,grade,score", "a,2026,3,1500"],
  AZELLA: ["student,year,grade,score,level", "a,2026,3,1500,4"],
  TELPAS: [`student,year,grade,${DOMAINS},${LEVELS}`, "a,2026,3,1500,1500,1500,1500,3,3,3,3"],
  KELPA: ["student,year,grade,score,level", "a,2026,3,500,2", "b,2026,3,460,1"],
  "LAS Links": [
    `student,year,grade,score,level,${DOMAINS},${LEVELS}`,
    "a,2026,3,500,3,500,500,500,500,3,3,3,3",
    "b,2026,3,540,4,540,540,540,540,4,4,4,4",
  ],
};

const wida = (rule = null, more = {}) => ({
  test: "WIDA ACCESS",
  rule: rule && `overall level ${rule}`,
  ...more,
});
const elpa21 = (more = {}) => ({ test: "ELPA21", rule: "level 4 in all four domains", ...more });
const ROWS = {
  AL: wida("4.8"),
  AK: wida("4.5", { target: "alaska" }),
  AZ: { test: "AZELLA", rule: null },
  AR: elpa21(),
  CA: { test: "ELPAC", rule: "overall level 4", target: "elpi", years: 7 },
  CO: wida("4.0 and literacy level 4.0"),
  CT: { test: "LAS Links", rule: "overall level 4 and level 4 in reading and writing" },
  DE: wida(),
  DC: wida("5.0 in grade K, or overall level 4.5 in grades 1 to 12"),
  FL: wida("4.0 and reading level 4.0"),
  GA: wida("5.0", { staff: "overall level 4.3" }),
  HI: wida(),
  ID: wida(),
  IL: wida("4.8"),
  IN: wida("5.0", { staff: "overall level 4.3 in grades 3 to 12" }),
  IA: elpa21(),
  KS: { test: "KELPA", rule: null },
  KY: wida("4.5"),
  LA: elpa21({ target: "louisiana", isFirm: false }),
  ME: wida("4.5"),
  MD: wida("4.5"),
  MA: wida("4.2 and literacy level 3.9", { years: 6 }),
  MI: wida("4.8"),
  MN: wida("4.5 and level 3.5 in all four domains", {
    staff: "overall level 4.5 and level 3.5 in 3 of the four domains",
  }),
  MS: elpa21({ isFirm: false }),
  MO: wida(),
  MT: wida("4.7"),
  NE: elpa21(),
  NV: wida(),
  NH: wida("4.5"),
  NJ: wida("4.5"),
  NM: wida("4.7"),
  NY: wida(null, { years: 7 }),
  NC: wida("4.8"),
  ND: wida("5.0 and level 3.5 in all four domains"),
  OH: elpa21(),
  OK: wida("4.8", { staff: "overall level 4.3 in grades 2 to 12" }),
  OR: elpa21(),
  PA: wida("4.5"),
  RI: wida("4.8"),
  SC: wida("4.4"),
  SD: wida(null, { target: "south-dakota" }),
  TN: elpa21({ isFirm: false }),
  TX: { test: "TELPAS", rule: "a composite rating of Advanced High", target: "up-one" },
  UT: wida("4.2 and speaking level 3.5"),
  VT: wida(),
  VA: wida("4.4"),
  WA: wida("4.0 in grades K to 1, or overall level 4.7 in grades 2 to 12", {
    staff: "overall level 4.3 in grades 3 to 8, or overall level 4.3 in grades 10 to 12",
  }),
  WV: elpa21(),
  WI: wida("5.0", { staff: "overall level 4.5" }),
  WY: wida("4.6 and literacy level 4.3"),
};

const request = (task, rows, settings = {}, files = {}) =>
  run({ task, files: { results: [file(rows)], ...files }, settings });
const reading = async (rows, settings) => (await request("check", rows, settings)).data.reading;
const targetsOf = async (rows, settings) => {
  const { data } = await request("targets", rows, settings);
  return { ...data, levels: Array.from(data.students, ({ targetLevel }) => targetLevel) };
};

test("the 50 states and DC each have a row, with its sources and their dates", () => {
  expect(STATES.map(({ code }) => code).sort()).toEqual(Object.keys(ROWS).sort());
  expect(STATES).toHaveLength(51);
  expect(STATES.filter(({ sources, dated }) => sources.length === 0 || !dated)).toEqual([]);
});

test.each(Object.entries(ROWS))("%s", async (state, row) => {
  const {
    test: name,
    rule,
    staff = "",
    target = "steps",
    years = 5,
    isFirm = rule !== null || name === "AZELLA",
  } = row;
  const { test: found, standard, cutNotes } = await reading(CLASSES[name], { state });
  expect(found.name).toBe(name);
  expect(standard.rule ? describeRoutes(standard, standard.rule.routes) : null).toBe(rule);
  expect(describeRoutes(standard, standard.rule ? staffRoutesOf(standard.rule) : [])).toBe(staff);
  expect(cutNotes.some((note) => note.startsWith("No firm source"))).toBe(!isFirm);

  // Where no rule is known, one level is all that has to be given.
  const settings = { state, reference: false, exitRule: isFirm || rule ? undefined : 2 };
  const { report } = await request("analysis", CLASSES[name], settings);
  expect(report.students.targets.about).toMatchObject({ rule: target, isChosen: target !== "steps" });
  expect(fieldsOf(report)).toHaveProperty(`still_classified_after_${years}_years`);
});

describe("the state", () => {
  test("is known by its name or its code", async () => {
    for (const state of ["new-mexico", "New Mexico", "nm"])
      expect((await reading(WIDA, { state })).state).toBe("NM");
    expect(new Set(STATES.map(idOfState)).size).toBe(51);
    await expect(reading(WIDA, { state: "Ontario" })).rejects.toThrow(/"state" cannot be "Ontario"/);
  });

  const marked = (state, score = 340) => ["student,year,grade,score,State", `a,2026,3,${score},${state}`];

  test("is answered by a file that names it, or by a test that only one state gives", async () => {
    expect(await reading(marked("New Mexico"))).toMatchObject({
      state: "NM",
      test: { name: "WIDA ACCESS" },
      exitRule: "new-mexico",
    });
    expect((await reading(CLASSES.ELPAC, { test: "elpac" })).state).toBe("CA");
  });

  test("of a file gives no test that its scores cannot be from", async () => {
    const { test: found, cutNotes } = await reading(marked("IL", 62));
    expect([found.name, cutNotes[0]]).toEqual([
      "",
      expect.stringMatching(/^Illinois gives WIDA ACCESS, and these/),
    ]);
  });

  test("that is chosen wins over the file's, and the difference is told", async () => {
    const { exitRule, account } = await reading(marked("GA"), { state: "IL" });
    expect([exitRule, account.notes.join()]).toEqual([
      "illinois",
      expect.stringMatching(/from Georgia.*is Illinois/),
    ]);
  });

  test("does not name the test of springs before it gave it, or of rows that name another", async () => {
    const rows = ["student,year,grade,score,test", "a,2026,2,280,", "a,2027,3,340,", "b,2027,3,290,NYSESLAT"];
    const { account } = await reading(rows, { state: "NY" });
    expect(account.tests.find(({ test }) => test === "wida").rows).toBe(1);
  });

  test("gives way to a value in a settings file", async () => {
    const saved = await request("account", WIDA, { exitRule: 4.2, target: "steps", longTermYears: 4 });
    const files = { results: [file(WIDA)], settings: file(saved.settings(), "settings.json") };
    const { report } = await run({ task: "analysis", files, settings: { state: "AK" } });
    expect([report.test.rule, report.students.targets.about.rule]).toEqual(["overall level 4.2", "steps"]);
  });

  test("says what its rule lacks in the files", async () => {
    const { cutNotes } = await reading(marked("CO"));
    expect(cutNotes.join()).toMatch(/Colorado's exit rule is .* give no level for literacy/);
  });
});

describe("for staff to decide", () => {
  const standings = async (rows, exitRule) => {
    const { student, report } = await request("analysis", rows, { exitRule });
    return Array.from({ length: report.students.count }, (_, at) => student(at).summary);
  };

  test("is a Minnesota student with one domain under 3.5, who stays current and has a target", async () => {
    const rows = [
      `student,year,grade,test,score,level,${DOMAINS},${LEVELS}`,
      "M1,2025,4,WIDA ACCESS,372,4.6,430,290,385,365,6.0,2.6,5.0,4.3",
      "M2,2025,4,WIDA ACCESS,372,4.6,430,290,330,365,6.0,2.6,3.0,4.3",
      "M3,2025,4,WIDA ACCESS,372,4.6,430,340,385,365,6.0,3.5,5.0,4.3",
    ];
    expect(await standings(rows, "minnesota")).toMatchObject([
      { standing: "current", isForStaff: true, target: { level: 4.5 } },
      { standing: "current", isForStaff: false },
      { standing: "metRule", isForStaff: false },
    ]);
  });

  test.each([
    ["washington", [3, 4, 5, 6, 7, 8, 10, 11]],
    ["oklahoma", [2, 3, 4, 5, 6, 7, 8, 9, 10, 11]],
  ])("in %s is only a student of the state's grades", async (rule, grades) => {
    const rows = Array.from(
      { length: 12 },
      (_, grade) => `s${100 + grade},2025,${grade},WIDA ACCESS,${310 + 9 * grade},4.4`,
    );
    const students = await standings(["student,year,grade,test,score,level", ...rows], rule);
    expect(students.filter(({ isForStaff }) => isForStaff).map(({ grade }) => grade)).toEqual(grades);
  });
});

describe("targets", () => {
  const header = "student,year,grade,test,score,level";
  const FIRST = [
    header,
    "L1,2024,3,WIDA ACCESS,135,1.2",
    "L3,2024,3,WIDA ACCESS,300,3.0",
    "L4,2024,3,WIDA ACCESS,340,4.0",
  ];

  test("in South Dakota take 5, 4 or 3 years by the first level, and are labeled", async () => {
    const { levels, notes } = await targetsOf(FIRST, { state: "SD", exitRule: 5 });
    expect(levels).toEqual([2, 3.5, 4.4]);
    expect(notes.join()).toMatch(/equal steps are inferred/);
    expect((await targetsOf(FIRST, { state: "SD", exitRule: 5, targetYears: 5 })).levels).toEqual([
      2, 3.4, 4.2,
    ]);
  });

  test("in Alaska start afresh from each spring's level, until the years run out", async () => {
    const history = (id, ...levels) =>
      levels.map((level, at) => `${id},${2026 - levels.length + at},${at + 1},WIDA ACCESS,300,${level}`);
    const rows = [
      header,
      ...history("a", 1.7),
      ...history("b", 2.1, 3.5),
      ...history("c", 3.0, 3.9, 2.4),
      ...history("d", 4.0, 4.1, 4.1, 4.2),
      ...history("e", 4.0, 4.1, 4.1, 4.2, 4.3),
    ];
    // 1.7 + 2.8 / 7; 3.5 + 1.0 / 5; 2.4 + 2.1 / 3; the last of four years; none left.
    expect((await targetsOf(rows, { state: "AK", coverage: { firstYear: 2020 } })).levels).toEqual([
      2.1,
      3.7,
      3.1,
      4.5,
      null,
    ]);
  });

  test("in California split levels at the published scores", async () => {
    // The middle of grade 2's level 2 is 1448, and the split is at 1447.
    const rows = ["student,year,grade,score", "a,2026,2,1446", "b,2026,2,1447", "c,2026,6,1517"];
    const { levels, students } = await targetsOf(rows, { state: "CA" });
    expect([levels, [...students][2].targetScore]).toEqual([["2H", "3L", "3H"], 1551]);
  });

  test("of one test are never given to another", async () => {
    const rows = ["student,year,grade,score,level", "a,2026,3,1400,2", "b,2026,3,1500,3", "c,2026,3,1600,4"];
    const { report } = await request("analysis", rows, { exitRule: 4 });
    expect(report.students.targets.about).toMatchObject({
      rule: "steps",
      offered: ["steps"],
      isChosen: false,
    });
    await expect(targetsOf(rows, { exitRule: 4, target: "elpi" })).rejects.toThrow(/is for ELPAC/);
  });
});
