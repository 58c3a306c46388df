// This year's roster, filters, lists and the settings file, through the pipeline.
import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf } from "../../worlds/wida-outcomes.ts";

const file = (name, ...lines) => ({ name, bytes: new TextEncoder().encode(`${lines.join("\n")}\n`) });
const idsOf = ({ students }) => [...students].map(({ student }) => student);

describe("a district with this year's roster", async () => {
  const district = widaDistrict(3, { entrants: 90 });
  const [retained, gone, shared, ...others] = district.students.filter(
    ({ tests }) => tests.at(-1).year === 2027 && tests.at(-1).grade < 10 && tests.length > 1,
  );
  const back = district.students.find(
    ({ tests }) => tests.at(-1).year === 2025 && !tests.at(-1).met && tests.at(-1).grade < 8,
  );
  const gradeOf = ({ tests }) => tests.at(-1).grade;
  // A spreadsheet has taken the leading zeros off the ids.
  const roster = file(
    "roster.csv",
    "Student ID,Student Name,School,Grade,EL Teacher,Bus",
    ...others.map(
      (one, at) =>
        `${Number(one.id)},,School ${one.school + 1},${gradeOf(one)},${at % 2 ? "Rivera" : "Okafor"},${at % 3}`,
    ),
    `${Number(retained.id)},,New School,${gradeOf(retained) - 1},Chen,`,
    `${Number(back.id)},,School 1,${gradeOf(back) + 2},Chen,`,
    `${Number(shared.id)},,School 1,${gradeOf(shared)},Chen,`,
    `${Number(shared.id)},,School 1,${gradeOf(shared)},Rivera,`,
    "9999999,New Comer,School 1,K,chen,",
    // None of these is a student.
    "Confidential,,,,,",
    "Page 2,,,,,",
    "Count: 412,,,,,",
    "9/1/2026,,,,,",
  );
  const results = [...filesOf(district), roster];
  const enrollment = ["roster.csv"];
  const fit = await run({ task: "fit", files: { results }, settings: { enrollment } });
  const model = file("model.json", fit.saveModel());
  const ask = async (task, settings, options = {}) =>
    (await run({ task, ...options, files: { results, model }, settings: { enrollment, ...settings } })).data;

  test("forecasts exactly those who are on it, for their own grade next spring", () => {
    const students = new Map([...fit.forecast().data.students].map((one) => [one.student, one]));
    expect(students.size).toBe(others.length + 4);
    expect(students.has(gone.id)).toBe(false);
    expect(students.get("9999999")).toMatchObject({ exitBy: [], reason: "No test yet." });
    expect(students.get(retained.id).grades.slice(0, 2)).toEqual([gradeOf(retained) - 1, gradeOf(retained)]);
    expect([students.get(back.id).years[0], students.get(back.id).grades[0]]).toEqual([
      2027,
      gradeOf(back) + 2,
    ]);
  });

  test("leaves the fit as it is", async () => {
    const without = await run({ task: "fit", files: { results: filesOf(district) } });
    expect([...without.csv()].join("")).toBe([...fit.csv()].join(""));
  });

  test("keeps one teacher's students, those whom they share, and their newcomer", async () => {
    const { rows } = await ask(
      "plan",
      { where: { teacher: "CHEN" }, target: "steps" },
      { table: "students" },
    );
    const byId = Object.fromEntries([...rows].map((row) => [row.student, row]));
    expect(Object.keys(byId).sort()).toEqual([retained.id, back.id, shared.id, "9999999"].sort());
    expect(byId[retained.id]).toMatchObject({ school: "New School", target_level: expect.any(Number) });
    expect(byId[shared.id]["EL Teacher"]).toBe("Chen; Rivera");
    expect(byId["9999999"]).toMatchObject({ name: "New Comer", grade: "K", enrollment: "no_test_yet" });
  });

  test("joins values of one column by or, and columns by and, from the roster or the exports", async () => {
    const where = { Bus: ["0", "2"], "IEP Status": "yes" };
    const wanted = others.filter(({ iep }, at) => iep && at % 3 !== 1).map(({ id }) => id);
    expect(wanted.length).toBeGreaterThan(3);
    expect(idsOf(await ask("forecast", { where }))).toEqual(wanted);
    await expect(ask("forecast", { where: { teacher: "Riviera" } })).rejects.toThrow(
      /No student has "Riviera".*"Rivera"/,
    );
    await expect(ask("forecast", { where: { coach: "x" } })).rejects.toThrow('no column "coach"');
  });

  test("shares no figure about a filter that keeps a few students", async () => {
    const { rows } = await ask("plan", { where: { teacher: "Chen" } });
    expect(
      [...rows].filter(({ exits, students }) => typeof exits === "number" || typeof students === "number"),
    ).toEqual([]);
  });

  test("gives the lists that the simulated students' own tests imply", async () => {
    const listed = async (list) =>
      [...(await ask("plan", { list }, { table: "students" })).rows].map(({ student }) => student);
    const enrolled = [retained, shared, back, ...others].map(({ id, entry, tests }) => ({
      id,
      entry,
      tests: tests.filter(({ year }) => year <= 2026),
    }));
    const those = (keeps) =>
      enrolled
        .filter(keeps)
        .map(({ id }) => id)
        .sort();
    const levelIn = (tests, year) => tests.find((one) => one.year === year)?.results.Overall.level;
    expect(await listed("no-growth")).toEqual(
      those(({ tests }) => levelIn(tests, tests.at(-1).year) <= levelIn(tests, tests.at(-1).year - 2)),
    );
    expect(await listed("one-domain-short")).toEqual(
      those(
        ({ tests }) =>
          ["Listening", "Speaking", "Reading", "Writing"].filter(
            (domain) => tests.at(-1).results[domain].level < 4,
          ).length === 1,
      ),
    );
    expect(await listed("long-term")).toEqual(those(({ entry }) => 2026 - entry + 1 >= 5));
    expect(await listed("former-2")).toEqual(
      district.students
        .filter(({ tests }) => tests.at(-1).met && tests.at(-1).year === 2025)
        .map(({ id }) => id),
    );
    expect(await listed("no-test")).toEqual(["9999999"]);
  });

  test("reviews one teacher's students", async () => {
    const { data } = await run({
      task: "review",
      files: { results },
      settings: { enrollment, where: { teacher: "Okafor" } },
    });
    expect(idsOf(data).sort()).toEqual(others.filter((_, at) => at % 2 === 0).map(({ id }) => id));
    expect(new Set(Array.from(data.students, ({ groups }) => groups["EL Teacher"]))).toEqual(
      new Set(["Okafor"]),
    );
  });
}, 120_000);

describe("a class", () => {
  const ids = ["A1", "A2", "A3", "A4", "A5"];
  const scores = (year) =>
    file(`scores ${year}.csv`, "Kid,grade,year,Pts,level", ...ids.map((id) => `${id},3,${year},300,2.5`));
  const roster = (name, grade, listed = ids) =>
    file(name, "student,grade,teacher", ...listed.map((id) => `${id},${grade},Rivera`));
  const settings = {
    columns: { student: "Kid", score: "Pts" },
    test: "wida",
    enrollment: ["now.csv"],
    exitRule: 4.5,
  };

  test("with last year's roster is moved up a grade, and told so", async () => {
    const notes = [];
    const { data } = await run(
      { task: "targets", files: { results: [scores(2024), roster("now.csv", 3)] }, settings },
      { onNotes: (more) => notes.push(...more) },
    );
    expect([...data.students].map(({ grade }) => grade)).toEqual([4, 4, 4, 4, 4]);
    expect(notes.join()).toContain("seems to be last year's");
  });

  test("with ids of another kind on the roster is refused, with both kinds", async () => {
    const files = { results: [scores(2024), roster("now.csv", 4, ["71", "72"])] };
    await expect(run({ task: "targets", files, settings })).rejects.toThrow(
      /Nobody on this roster.*"71".*"A1"/,
    );
  });

  test('takes a roster\'s "Date Exited" for exits', async () => {
    const exits = file("exits.csv", "student,Date Exited", "A1,6/1/2024", "A2,");
    const files = { results: [scores(2024), exits] };
    await expect(run({ task: "targets", files, settings })).rejects.toThrow("is not among the files");
    const { data } = await run({ task: "targets", files, settings: { ...settings, enrollment: [] } });
    expect(idsOf(data)).toEqual(ids.slice(1));
  });

  test("saves settings that hold no student, and that read next year's files alike", async () => {
    const chosen = {
      ...settings,
      exitRule: undefined,
      target: "steps",
      targetYears: 2,
      districtName: "Elm",
      where: { Kid: "A1" },
    };
    const cuts = file("cuts.csv", "grade,cut", "3,370", "4,379");
    const text = (
      await run({
        task: "account",
        files: { results: [scores(2023), roster("now.csv", 4)], cuts },
        settings: chosen,
      })
    ).settings();
    expect(text).not.toMatch(/A\d|Rivera|now\.csv/);
    const next = [scores(2024), roster("other name.csv", 4, ["A1", "A2", "B9"])];
    const saved = await run({
      task: "targets",
      files: { results: next, settings: file("settings.json", text) },
    });
    const typed = await run({
      task: "targets",
      files: { results: next, cuts },
      settings: { ...chosen, where: {}, enrollment: ["other name.csv"] },
    });
    expect(idsOf(saved.data)).toEqual(["A1", "A2", "B9"]);
    expect([...saved.data.students]).toEqual([...typed.data.students]);
    const damaged = file("settings.json", text.replace('"targetYears": 2', '"targetYears": "two"'));
    await expect(run({ task: "targets", files: { results: next, settings: damaged } })).rejects.toThrow(
      'settings.json: The setting "targetYears" cannot be "two"',
    );
  });
});
