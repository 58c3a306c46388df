import { expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { inspectColumns, readCohort } from "../../../web/io/rows/read-cohort.ts";
import { file, linesOf } from "../io/helpers.ts";
import { request, rosterCase, rosterOf, savedSettings, TESTS } from "./rosters.ts";

function keptFrom(roster: string[], settings = {}, others = [TESTS]): string[] {
  const asked = request(roster, settings, others);
  return readCohort(asked.files.results, asked.settings).cohort.columns.map(({ header }) => header);
}

const PRIVATE = /made-up|000-00|Sample St|Adult|kid\d|5550100|password|ssn|street|username|contact_?name/i;

test("passwords, social security numbers and streets are in no export and no settings", async () => {
  const roster = rosterCase("private-columns");
  const list = await run({ task: "plan", table: "students", ...request(roster, { list: "all" }) });
  const exported = [...list.csv()].join("");
  expect(exported).toContain("Ms Oak");
  expect(exported).not.toMatch(PRIVATE);
  expect(await savedSettings(roster)).not.toMatch(PRIVATE);
}, 60_000);

test("a street is kept if it is chosen, and a secret never", () => {
  const roster = rosterCase("private-columns");
  const filterColumns = ["Student_street", "Password", "SSN"];
  expect(keptFrom(roster, { filterColumns })).toEqual(["Teacher", "Student_street"]);
  const { headers } = inspectColumns(request(roster).files.results);
  expect(headers.flatMap(({ samples }) => samples).join()).not.toMatch(/made-up|000-00/);
});

test("only a header that is plainly a group's is kept", () => {
  const groups = ["Teacher", "Home Language", "IEP", "EL Program", "Homeroom", "504 Plan"];
  const others = [
    "Medical Alert",
    "Teacher Notes",
    "Teacher Email",
    "Language Notes",
    "Lunch",
    "Custody",
    "X7",
  ];
  const all = [...groups, ...others];
  const roster = rosterOf(`Student ID,${all}`, ({ id, at }) => `${id},${all.map(() => "AB"[at % 2])}`);
  expect(keptFrom(roster)).toEqual(groups);
});

test.each([
  ["social security numbers", (at) => `000-12-${1000 + at}`, true],
  ["passwords", (at) => `Tiger${at}!x`, true],
  ["hashes", (at) => `${at}`.padStart(40, "ab"), true],
  ["bare nine-digit numbers", (at) => `${900120000 + at}`, false],
  ["telephone numbers", (at) => `(555) 010-${1000 + at}`, false],
  ["streets", (at) => `${at} Sample St`, false],
])("a group's header does not carry %s", (_, cellOf, isSecret) => {
  // A row for each of two contacts must not make the values look shared.
  const roster = rosterOf("Student ID,Program", ({ id, at }) => Array(2).fill(`${id},${cellOf(at)}`));
  expect(keptFrom(roster)).toEqual([]);
  expect(keptFrom(roster, { filterColumns: ["Program"] })).toEqual(isSecret ? [] : ["Program"]);
});

test("a social security number that slipped into a kept column is not kept", () => {
  const roster = rosterOf(
    "Student ID,Teacher",
    ({ id, at, teacher }) => `${id},${at ? teacher : "000-12-3456"}`,
  );
  const { files, settings } = request(roster);
  expect(readCohort(files.results, settings).cohort.columns[0].values).toEqual(["Mr Pine", "Ms Oak"]);
});

test("a file of results keeps no more than a roster does", async () => {
  const tests = file(
    linesOf(TESTS).map((line, at) =>
      at === 0
        ? `${line},Password,SSN,Street,Medical Alert,Program`
        : `${line},made-up-${at},000-00-${1000 + at},${at} Sample St,Asthma,ESL`,
    ),
  );
  const roster = rosterCase("clean");
  expect(keptFrom(roster, { filterColumns: ["SSN"] }, [tests])).toEqual(["Teacher", "Program"]);
  const [{ headerSet }] = inspectColumns([tests]).files;
  const columnsByHeaderSet = { [headerSet]: { level: null } };
  expect(await savedSettings(roster, { columnsByHeaderSet }, [tests])).not.toMatch(PRIVATE);
});

test.each([
  ["these settings", () => savedSettings(rosterCase("clean"))],
  [
    "those of 0.2.0",
    () =>
      JSON.stringify({
        format: "exitcast-settings",
        version: 1,
        settings: { listsEveryone: { "grade,password,school,statestudentid,teacher": true } },
      }),
  ],
])("next year's roster may have new columns, with %s", async (_, saved) => {
  const roster = rosterOf(
    "State Student ID,Name,School,Grade,Teacher,Bus",
    ({ id, school, grade, teacher }) => `${id},Kid,${school},${grade},${teacher},7`,
  );
  const results = [TESTS, file(roster, "new.csv"), file(["State Student ID,IEP", "7100001,Y"], "some.csv")];
  const { data, settings } = await run({
    task: "account",
    files: { results, settings: file(await saved(), "s.json") },
  });
  expect(data.account.files.slice(1).map(({ listsEveryone }) => listsEveryone)).toEqual([true, null]);
  expect(settings()).not.toMatch(PRIVATE);
});
