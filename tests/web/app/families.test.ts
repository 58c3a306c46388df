import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../../../web/app/index.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf } from "../../worlds/wida-outcomes.ts";
import { MOCK_ARABIC, MOCK_WORDY } from "../mock-phrases.ts";

const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });
const example = (name: string) =>
  file(name, readFileSync(new URL(`../../../public/${name}`, import.meta.url), "utf8"));

async function merge(results, settings = {}, saved?) {
  const { data } = await run({ task: "families", files: { results, settings: saved }, settings });
  return { rows: [...data.rows], notes: data.notes };
}

const CLASS = file(
  "access.csv",
  `student,name,year,grade,score,level
1,Ana,2025,3,320,3.0
2,Omar,2025,3,300,2.5
3,Hodan,2025,3,310,2.8
`,
);
const ROSTER = file(
  "roster.csv",
  `student,name,grade,Home Language,Correspondence Language
1,Ana,4,01,
2,Omar,4,Kurdish,ara
3,Hodan,4,Somali,
4,Lin,4,,
`,
);

test("each row is in its family's language, with the level, the goal and the requirement, by the saved settings", async () => {
  const settings = {
    test: "wida",
    exitRule: 4.5,
    districtName: "Elm Valley",
    familyPages: { translations: { Arabic: MOCK_ARABIC }, writtenIn: { "01": "Spanish" } },
  };
  const saved = file("settings.json", JSON.stringify({ format: "exitcast-settings", version: 1, settings }));
  const { rows, notes } = await merge([CLASS, ROSTER], { enrollment: ["roster.csv"] }, saved);
  expect(rows.map((row) => [row.name, row.language, row.direction, row.district].join())).toEqual([
    "Ana,Spanish,ltr,Elm Valley",
    "Omar,Arabic,rtl,Elm Valley",
    "Hodan,English,ltr,Elm Valley",
    "Lin,English,ltr,Elm Valley",
  ]);
  // A fifth of the way from 3.0 to 4.5.
  expect(rows[0].goal).toMatch(
    /^La meta de este año es un nivel general de 3\.3\. No tenemos el primer resultado/,
  );
  expect(rows[2]).toMatchObject({
    overall_level: "2.8",
    exit_requirement: expect.stringContaining("at least 4.5."),
  });
  expect(rows[3]).toMatchObject({
    result: expect.stringContaining("no result"),
    goal: null,
    tested_in: null,
  });
  expect(notes.join()).toMatch(/set of phrases for "Somali".* 1 student.*no home language for 1 student/);
});

test("a cut is told to families when it was given, and never when it was estimated", async () => {
  const study = example("example-study.csv");
  const given = await merge([study, example("example-study-cuts.csv")]);
  expect(
    given.rows.some((row) => /the score must be at least \d+\./.test(String(row.exit_requirement))),
  ).toBe(true);
  expect(given.rows.some((row) => row.forecast)).toBe(true);
  const estimated = await merge([study], { familyPages: { leavesForecastOff: true } });
  expect(estimated.rows.length).toBeGreaterThan(20);
  expect(
    estimated.rows.filter((row) => row.forecast || !/^Ask the school/.test(String(row.exit_requirement))),
  ).toEqual([]);
});

test("a child who is already at this year's goal is asked to keep it", async () => {
  const files = filesOf(widaDistrict(1, { entrants: 40 }));
  const { rows } = await merge(files, { exitRule: 4.8 });
  const withGoals = rows.flatMap(({ goal }) => {
    // The levels are about to be reset, so the goal is followed by the latest result on the new ones.
    const [target, level] = goal?.match(/\d\.\d/g) ?? [];
    return target ? { isReached: Number(level) >= Number(target), keeps: /to keep|mantener/.test(goal) } : [];
  });
  expect(withGoals.filter(({ isReached }) => isReached).length).toBeGreaterThan(0);
  expect(withGoals.filter(({ isReached, keeps }) => isReached !== keeps)).toEqual([]);
});

test("no field is longer than Word takes, in any language, and its pieces make the whole text", async () => {
  const [header, ...lines] = example("example-study.csv").bytes.toString().trim().split(/\r?\n/);
  const homes = ["English", "Spanish", "Somali"];
  const withHomes = lines.map((line) => `${line},${homes[Number(/\d+/.exec(line)[0]) % 3]}`);
  const districtContact = "Ask at the office, ".repeat(20).trim();
  const { rows, notes } = await merge(
    [file("study.csv", [`${header},Home Language`, ...withHomes].join("\n"))],
    {
      districtContact,
      familyPages: { translations: { Somali: MOCK_WORDY } },
    },
  );
  expect(rows.flatMap(Object.values).filter((cell) => String(cell).length > 255)).toEqual([]);
  const whole = (row, field) =>
    [row[field], row[`${field}_2`], row[`${field}_3`], row[`${field}_4`]].join(" ").trim();
  expect(whole(rows[0], "contact")).toBe(districtContact);
  const wordy = rows.find(({ language, forecast }) => language === "Somali" && forecast);
  expect(whole(wordy, "forecast")).toContain(MOCK_WORDY.uncertain);
  expect(notes.join()).toMatch(/contact_2, forecast_2/);
});
