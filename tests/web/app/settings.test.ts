// What lasts, what travels to teachers, and what earlier releases saved.
import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { readSettings } from "../../../web/app/settings/file.ts";
import { csvFile, fileAt } from "../analysis/helpers.ts";
import { workspace } from "../cli/run.ts";

const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const jsonOf = ({ bytes }) => JSON.parse(new TextDecoder().decode(bytes));
const space = workspace();
const RELEASED = "tests/reference/settings/version-1";
const scores = file("s.csv", "Kid,grade,year,score,level,Bus\nA,3,2024,250,1.2,1\nB,3,2024,300,3.0,2\n");

describe("what version 0.2.0 saved", () => {
  test.for(["rule", "cuts"])("every setting of the %s file opens", (name) => {
    const saved = fileAt(`${RELEASED}-${name}.json`);
    expect(readSettings(saved)).toMatchObject(jsonOf(saved).settings);
  });

  test("its what-if applies, and is not saved again as if it were the district's rule", async () => {
    const files = { results: [scores], settings: fileAt(`${RELEASED}-rule.json`) };
    expect((await run({ task: "analysis", files })).report.whatIf).toMatch("4.2");
    // Sets of headers are saved under other keys now.
    const { whatIf, columnsByHeaderSet, listsEveryone, ...lasting } = jsonOf(files.settings).settings;
    const { settings } = JSON.parse((await run({ task: "account", files })).settings());
    expect(settings).toMatchObject(lasting);
    expect([settings.columnsByHeaderSet, settings.listsEveryone].map(Object.values)).toEqual([
      [{ score: "b" }],
      [true],
    ]);
    expect(settings).not.toHaveProperty("whatIf");
  });

  test("a teachers' copy opens with its model and the settings beside it", async () => {
    const { data, settings } = await run({
      task: "about-model",
      files: { model: fileAt(`${RELEASED}-page.html`) },
    });
    expect(data.description).toMatch("277");
    expect(settings).toMatchObject({
      target: "steps",
      targetYears: 3,
      longTermYears: 6,
      districtName: "Elm <Unified>",
      districtContact: "The front office",
      familyPages: { leavesForecastOff: true, translations: { French: { title: "Progrès en anglais" } } },
    });
  });
});

test.for([
  [{ smallestGroup: 3 }, 'The setting "smallestGroup" cannot be 3. Give a whole number from 10 to 100.'],
  [
    { caseload: { arrivals: "many" } },
    'The setting "caseload.arrivals" cannot be "many". Give a number from 0',
  ],
  [{ model: { methd: "mcmc" } }, 'The setting "model.methd" is not known. Give any of model, method,'],
])("%j is refused in the same words from a request and from a file", async ([settings, words]) => {
  const saved = file("saved.json", JSON.stringify({ format: "exitcast-settings", version: 1, settings }));
  await expect(run({ task: "account", settings })).rejects.toThrow(words);
  await expect(run({ task: "account", files: { settings: saved } })).rejects.toThrow(`saved.json: ${words}`);
});

describe("a model for teachers", async () => {
  const results = [fileAt("public/example-wida.csv")];
  const district = { target: "steps", targetYears: 3, districtName: "Elm" };
  const settings = { ...district, smallestGroup: 12, skipFiles: ["Ana's scores.csv"] };
  const analysis = await run({ task: "analysis", files: { results }, settings });
  const share = (chosen) => run({ task: "share", settings: chosen }, { analysis });
  const targetsOf = async (request, host) =>
    [...(await run({ task: "targets", ...request }, host)).data.students].map(
      ({ targetLevel }) => targetLevel,
    );

  test("brings the district's targets, and none of its other settings", async () => {
    const model = file("model.json", (await share(settings)).model());
    expect(jsonOf(model).settings).toEqual({ ...district, state: "IL" });
    const theirs = await targetsOf({ files: { results, model } });
    expect(theirs).toEqual(await targetsOf({ files: { results }, settings }));
    expect(theirs).not.toEqual(await targetsOf({ files: { results, model }, settings: { targetYears: 5 } }));
  });

  test("is the same copy from the command line as from the page", async () => {
    space.write("settings.json", (await run({ task: "account", files: { results }, settings })).settings());
    space.run(`fit ${process.cwd()}/${results[0].name} --settings settings.json --save-page copy.html`);
    const page = (await share(settings)).page(new TextDecoder().decode(fileAt("dist/index.html").bytes));
    expect(new TextDecoder().decode(fileAt(`${space.folder}/copy.html`).bytes) === page).toBe(true);
  });

  test("asks for the district's file of targets, and shows no others", async () => {
    const model = file("model.json", (await share({ target: "file" })).model());
    const notes = [];
    const { report } = await run(
      { task: "analysis", files: { results, model } },
      { onNotes: (more) => notes.push(...more) },
    );
    expect(report.students.targets).toBeNull();
    expect(notes.join()).toMatch("come from a file");
  });
});

test("next year's settings ask for next year's file of targets", async () => {
  const targets = csvFile("targets.csv", [{ student: "A", "target level": 2.5 }]);
  const chosen = { test: "wida", exitRule: 4.8, columns: { student: "Kid" } };
  const saved = (
    await run({ task: "account", files: { results: [scores], targets }, settings: chosen })
  ).settings();
  const files = { results: [scores], settings: file("settings.json", saved) };
  expect((await run({ task: "analysis", files })).report.students.targets).toBeNull();
  await expect(run({ task: "targets", files })).rejects.toThrow("There is no file of targets");
  const [first] = (await run({ task: "targets", files: { ...files, targets } })).data.students;
  expect(first.targetLevel).toBe(2.5);
});
