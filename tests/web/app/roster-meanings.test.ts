// A roster means what its system meant.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { file, linesOf, problemsOf } from "../io/helpers.ts";
import { CURRENT, readEveryone, request, rosterCase, rosterOf, savedSettings, TESTS } from "./rosters.ts";

const clean = readEveryone(rosterCase("clean"));
const answersTo = (roster, settings = {}) =>
  problemsOf(() => readEveryone(roster, settings)).map(({ column, choices }) => [
    column,
    ...(choices ?? []).map(({ answer }) => answer),
  ]);
/** The clean roster with more columns. */
const withColumns = (headers, cellsOf) =>
  rosterOf(`State Student ID,School,Grade,Teacher,${headers}`, ({ id, school, grade, teacher, at }) =>
    [cellsOf(at)].flat().map((cells) => `${id},${school},${grade},${teacher},${cells}`),
  );

describe("student systems", () => {
  test.each([
    ["oneroster-users", "OneRoster users", { current: 40 }],
    ["clever", "Clever students", { current: 40 }],
    ["powerschool", "PowerSchool students", { current: 40, untested: 1 }],
    ["elas", "CALPADS extract", { current: 32, exited: 8 }],
    ["aspen", "Aspen students", { current: 35, exited: 5, untested: 1 }],
  ])("%s is recognized", (name, layout, counts) => {
    const read = readEveryone(rosterCase(name), { enrollment: [], listsEveryone: {} });
    expect(read.account.files[0].kind).toBe("results");
    expect(read.account.files[1]).toMatchObject({ kind: "roster", layout });
    const everyone = readEveryone(rosterCase(name));
    expect(everyone.counts).toEqual(counts);
    expect(everyone.students[0]).toMatchObject({
      school: "Alder",
      ...(name !== "elas" && { name: "Fam00, Kid00" }),
    });
  });

  test("a status date is the entry of an English learner, and the exit of a former one", () => {
    const { students } = readEveryone(rosterCase("elas"));
    expect(students[0]).toMatchObject({ standing: "exited", exitSpring: 2025, entry: null });
    expect(students[39]).toMatchObject({ standing: "current", entry: 2022 });
  });

  test("Aspen's dates are entry and exit, and KF is kindergarten on a roster and in the tests", () => {
    const tests = file(linesOf(TESTS).map((line) => line.replace(",K,", ",KF,")));
    const { students, cohort } = readEveryone(rosterCase("aspen"), {}, [tests]);
    expect(students[0]).toMatchObject({ standing: "exited", entry: 2022, exitSpring: 2025 });
    expect(students.at(-1)).toMatchObject({ name: "Newby, Kay", grade: 0 });
    expect(cohort.grade).toEqual(clean.cohort.grade);
  });

  test("PowerSchool's codes say who has gone, and its homeroom is the teacher", () => {
    const roster = rosterCase("powerschool").map((line, row) =>
      row && row <= 3 ? line.replace(",0,", `,${row},`) : line,
    );
    const { counts, students } = readEveryone(roster);
    expect(counts).toEqual({ left: 2, graduated: 1, current: 37, untested: 1 });
    expect(students[5].Teacher).toBe("Oak");
  });

  test("OneRoster's other tables give roles, schools and teachers, and its packed ids are searched", () => {
    const table = (name, ...lines) => file(lines, `sis/${name}.csv`);
    const others = [
      TESTS,
      table("manifest", "propertyName,value", "oneroster.version,1.2"),
      table(
        "orgs",
        "sourcedId,status,dateLastModified,name,type,identifier",
        "o1,,,Maple,school,1",
        "d,,,Town,district,2",
      ),
      table(
        "roles",
        "sourcedId,dateLastModified,userSourcedId,roleType,role",
        "r,,t1,primary,teacher",
        ...CURRENT.map(({ at }) => `r${at},,u${at},primary,student`),
      ),
      table(
        "enrollments",
        "sourcedId,dateLastModified,classSourcedId,userSourcedId,role",
        "e,,c1,t1,teacher",
        "e0,,c1,u0,student",
      ),
    ];
    const users = [
      ...rosterOf(
        "sourcedId,status,userIds,givenName,familyName,identifier,grades,primaryOrgSourcedId",
        ({ at, id, grade }) =>
          `u${at},${at === 1 ? "tobedeleted" : "active"},"{local:${at}},{state:${id}}",Kid,Fam${at},${500 + at},0${grade},o1`,
      ),
      "t1,active,,Olive,Oak,E1,,o1",
    ];
    const { counts, students } = readEveryone(users, { enrollment: ["roster.csv", "sis"] }, others);
    expect(counts).toEqual({ current: 39, left: 1 });
    expect(students[0]).toMatchObject({ school: "Maple", Teacher: "Oak, Olive" });
  });

  test("Clever's other tables give each child's teachers", () => {
    const others = [
      TESTS,
      file(["School_id,Section_id,Student_id", "Alder,s1,9501"], "enrollments.csv"),
      file(
        ["School_id,Section_id,Teacher_id,Teacher_2_id,Name,Grade", "Alder,s1,t1,t2,ELD,3"],
        "sections.csv",
      ),
      file(
        [
          "School_id,Teacher_id,Teacher_number,State_teacher_id,Last_name,First_name",
          "Alder,t1,1,1,Oak,Olive",
          "Alder,t2,2,2,Elm,Ed",
        ],
        "teachers.csv",
      ),
    ];
    const { counts, students } = readEveryone(rosterCase("clever"), {}, others);
    expect([counts, students[0].Teacher]).toEqual([{ current: 40 }, "Elm, Ed; Oak, Olive"]);
  });

  test("CALPADS's enrollments and its history of statuses are read together", () => {
    const enrollments = [
      ...rosterOf(
        "ReportingLEA,SchoolOfAttendance,AcademicYearID,SSID,EnrollmentSchoolStartDate,EnrollmentStatusCode,GradeLevelCode,EnrollmentSchoolExitDate",
        ({ id, school, grade, at }) =>
          `1,${school === "Alder" ? 601 : 602},2025-2026,${id},20250818,10,0${grade},${at === 2 ? 20251003 : ""}`,
      ),
      "1,601,2025-2026,8000001,20250818,10,KN,",
      "1,601,2025-2026,8000002,20250818,30,KN,",
    ];
    const statuses = file(
      [
        "SSID,EnglishAcquisitionStatusCode,EnglishAcquisitionStatusStartDate",
        ...["7100001,EL,20210901", "7100001,RFEP,20250520", "7100002,EO,20200901", "7100002,EL,20210901"],
        ...["8000001,TBD,20250818", "8000001,EL,20250901", "8000002,TBD,20250818", "8000002,IFEP,20250901"],
      ],
      "sela.csv",
    );
    const { counts, students } = readEveryone(enrollments, {}, [TESTS, statuses]);
    expect(counts).toEqual({ exited: 1, left: 1, current: 38, untested: 1 });
    expect(students.at(-1)).toMatchObject({ id: "8000001", school: "Alder", grade: 0 });
  });

  test("a whole school's roster that does not mark English learners is a question", () => {
    const others = Array.from({ length: 60 }, (_, at) => `${900 + at},${8000000 + at},Kid,Alder,4,0,,,Oak`);
    const roster = [...rosterCase("powerschool").slice(0, 41), ...others];
    expect(answersTo(roster)).toEqual([[undefined, "untested:others", "untested:english-learner"]]);
    expect(readEveryone(roster, { answers: ["untested:others"] }).counts).toEqual({ current: 40 });
    expect(readEveryone(roster, { answers: ["untested:english-learner"] }).counts.untested).toBe(60);
  });
});

describe("the id column", () => {
  test("is the one that matches the tests, and another stands in for a newcomer without one", () => {
    const roster = [
      ...rosterOf("Student ID,Perm Number,Teacher", ({ id, at }) => `${500 + at},00${id},Oak`),
      "777,,Oak",
    ];
    const { counts, students } = readEveryone(roster);
    expect([counts, students.at(-1)?.id]).toEqual([{ current: 40, untested: 1 }, "777"]);
  });

  test.each(["７１００００１", '"7,100,001"', "7.100.001", "7 100 001"])("matches %s as a number", (id) => {
    const roster = rosterCase("clean").map((line) => line.replace("7100001", id));
    expect(readEveryone(roster).students).toEqual(clean.students);
  });

  test("is a question where its header does not say id, or where two differ", () => {
    const unnamed = rosterOf("Student ID,Key,Teacher", ({ id, at }) => `${500 + at},${id},Oak`);
    expect(answersTo(unnamed)).toEqual([[undefined, "Key:id", "Student ID:id"]]);
    expect(readEveryone(unnamed, { answers: ["Key:id"] }).counts).toEqual({ current: 40 });
    const two = rosterOf("Local ID,SSID,Teacher", ({ id, at }) => `${CURRENT[39 - at].id},${id},Oak`);
    expect(answersTo(two)).toEqual([[undefined, "SSID:id", "Local ID:id"]]);
  });
});

describe("dates", () => {
  test("the school's first and last days make nobody enter or exit", () => {
    expect(readEveryone(rosterCase("school-dates")).students.slice(0, -1)).toEqual(clean.students);
    expect(readEveryone(rosterCase("school-dates")).counts).toEqual({ current: 40, untested: 1 });
    expect(readEveryone(rosterCase("school-entry")).students).toEqual(clean.students);
    expect(readEveryone(withColumns("Exit Date", () => "06/05/2026")).students).toEqual(clean.students);
  });

  test("the end of the coming term is no exit on a roster of some either, whenever students entered", () => {
    const roster = withColumns("Entry Date,Exit Date", () => "09/01/2021,06/05/2026");
    expect(readEveryone(roster, { enrollment: [] }).counts).toEqual({ current: 40 });
  });

  test.each([
    ["this year's", () => "08/18/2025,06/05/2026"],
    ["each year's", (year) => `08/18/${year - 1},06/05/${year}`],
  ])("nor are %s school dates in a file of results", (_, datesOf) => {
    const [header, ...rows] = linesOf(TESTS);
    const tests = file([
      `${header},Entry Date,Exit Date`,
      ...rows.map((row) => `${row},${datesOf(Number(row.split(",")[2]))}`),
    ]);
    expect(readEveryone(rosterCase("clean"), {}, [tests]).students).toEqual(clean.students);
  });

  test("a child who changed schools is current, with the open row's school and teacher", () => {
    expect(readEveryone(rosterCase("transfer")).students).toEqual(clean.students);
  });

  test("a child who left in the fall has left, whatever the headers", () => {
    for (const headers of [
      "Entry Date,Exit Date",
      "Start Date,End Date",
      "Enrollment Date,Withdrawal Date",
    ]) {
      for (const open of ["", "06/05/2026"]) {
        const roster = withColumns(headers, (at) => `08/18/2025,${at < 3 ? "10/03/2025" : open}`);
        expect(readEveryone(roster).counts).toEqual({ left: 3, current: 37 });
      }
    }
  });

  test("English learner dates under bare headers are read as such", () => {
    const exitOf = (at) => (at < 8 ? "2025-06-15" : "");
    for (const roster of [
      withColumns("Entry Date,Exit Date", (at) => `2021-09-01,${exitOf(at)}`),
      withColumns("Exit Date", exitOf),
      withColumns("Entry Date,Exit Date", (at) => `2025-08-18,${exitOf(at)}`),
      withColumns("Entry Date,Exit Date,EL Exit Date", (at) => `2025-08-18,2026-06-05,${exitOf(at)}`),
    ])
      expect(readEveryone(roster).counts).toEqual({ exited: 8, current: 32 });
  });

  test("an entry after a child's first test is not their entry", () => {
    const { students } = readEveryone(
      withColumns("EL Entry Date", (at) => (at ? "2021-09-01" : "2025-08-18")),
    );
    expect(students.slice(0, 2).map(({ entry }) => entry)).toEqual([null, 2022]);
  });

  test("a column that could be either is asked about once, and the settings keep the answer", async () => {
    const roster = withColumns("Exit Date", (at) => (at < 3 ? "10/03/2025" : ""));
    expect(answersTo(roster)).toEqual([["Exit Date", "Exit Date:school", "Exit Date:english-learner"]]);
    expect(readEveryone(roster, { answers: ["Exit Date:school"] }).counts).toEqual({ left: 3, current: 37 });
    expect(readEveryone(roster, { answers: ["Exit Date:english-learner"] }).counts.exited).toBe(3);
    expect(readEveryone(roster, { columns: { exit_date: "Exit Date" } }).counts.exited).toBe(3);

    const settings = file(await savedSettings(roster, { answers: ["Exit Date:school"] }), "settings.json");
    const { data } = await run({ task: "account", files: { ...request(roster).files, settings } });
    expect(data.account.files[1].columns).toMatchObject({ school_exit: "Exit Date", exit_date: null });
  });

  test("a child who entered again after an exit is current", () => {
    const roster = withColumns("EL Entry Date,EL Exit Date", (at) =>
      at ? "2021-09-01," : ["2021-09-01,2023-06-01", "2023-10-01,"],
    );
    expect(readEveryone(roster).counts).toEqual({ current: 40 });
  });

  test.each([
    ["over a year after their last test", "2025-06-15", 2025],
    ["before all their tests", "2021-06-15", 2021],
  ])(
    "a child whose exit is %s has exited, and has no chance",
    async (_, date, exitSpring) => {
      const tests = file(linesOf(TESTS).filter((line) => !/^7100001,\w+,202[45]/.test(line)));
      const roster = withColumns("EL Exit Date", (at) => (at ? "" : date));
      expect(readEveryone(roster, {}, [tests]).students[0]).toMatchObject({ standing: "exited", exitSpring });
      const { data } = await run({
        task: "plan",
        table: "students",
        ...request(roster, { list: "all" }, [tests]),
      });
      const row = [...data.rows].find(({ student }) => student === "7100001");
      expect(row).toMatchObject({ enrollment: "exited", exit_by_1: null });
    },
    60_000,
  );
});

describe("statuses", () => {
  test("those who have withdrawn or graduated are not current, even by a roster of some", () => {
    for (const enrollment of [["roster.csv"], []])
      expect(readEveryone(rosterCase("withdrawn"), { enrollment }).counts).toEqual({
        left: 6,
        graduated: 3,
        current: 31,
      });
  });

  test.each([
    ["EL Status", "EL", "RFEP", "exited"],
    ["ELL", "Y", "N", "exited"],
    ["ML Status", "Active", "Monitored Year 1", "exited"],
    ["LEP Status", "LY", "LF", "exited"],
    ["EL Status", "Parent Refusal", "Exited", "exited"],
    ["Status", "English Learner", "Former English Learner", "exited"],
    ["Status", "A", "I", "left"],
    ["Student Enrollment Status", "Enrolled", "No Show", "left"],
    ["English Learner Program Status", "Long-Term EL", "Redesignated", "exited"],
    ["Active", "TRUE", "FALSE", "left"],
    ["Withdrawn", "N", "Y", "left"],
    ["Enrollment Status", "Transferred In", "Transferred Out", "left"],
  ])("%s: %s and %s", (header, stays, goes, standing) => {
    const roster = [
      ...withColumns(header, (at) => (at < 5 ? goes : stays)),
      `8000001,Alder,3,Oak,${stays}`,
      `8000002,Alder,3,Oak,${goes}`,
    ];
    expect(readEveryone(roster).counts).toEqual({ current: 35, [standing]: 5, untested: 1 });
  });

  test.each([
    ["Enrollment Status", "10"],
    ["ELL", "N"],
    ["Status", "Progressing"],
  ])("%s says nothing where it is always %s", (header, cell) => {
    expect(readEveryone(withColumns(header, () => cell)).students).toEqual(clean.students);
  });

  test("a value that is not understood is a question, and never a guess", () => {
    const roster = withColumns("Status", (at) => (at < 5 ? "Exited" : "Active"));
    expect(answersTo(roster)).toEqual([
      [
        "Status",
        ...["english-learner", "exited", "enrolled", "left"].map((one) => `Status:Exited:${one}`),
        "Status:ignore",
      ],
    ]);
    expect(readEveryone(roster, { answers: ["Status:Exited:left"] }).counts).toEqual({
      left: 5,
      current: 35,
    });
    expect(readEveryone(roster, { answers: ["Status:ignore"] }).counts).toEqual({ current: 40 });
    expect(answersTo(withColumns("Enrollment Status", (at) => `${at % 2}`))).toHaveLength(2);
  });

  test("a blank among Ys is no, unless that child has just been tested", () => {
    expect(readEveryone([...withColumns("ELL", () => "Y"), "8000001,Alder,3,Oak,"]).counts).toEqual({
      current: 40,
    });
    expect(answersTo(withColumns("ELL", (at) => (at ? "Y" : "")))[0]).toContain("ELL::exited");
  });

  test("only the newest year's rows hold, in a roster of several years", () => {
    const roster = rosterOf(
      "State Student ID,School Year,School,Grade,Teacher",
      ({ id, school, grade, teacher }) => [
        `${id},2024-25,Birch,${Number(grade) - 1},Ms Former`,
        `${id},2025-26,${school},${grade},${teacher}`,
      ],
    );
    expect(readEveryone([...roster, "8000001,2024-25,Alder,3,Oak"]).students).toEqual(clean.students);
  });
});

describe("several rows and teachers", () => {
  test("a child at two schools is the same in either order, and both teachers see them", () => {
    const [a, b] = ["a", "b"].map((order) => readEveryone(rosterCase(`two-schools-${order}`)).students);
    expect(a).toEqual(b);
    expect(a[0]).toMatchObject({ school: "Alder", Teacher: "Mr Pine; Ms Oak" });
  });

  test("two teachers of one surname are two", () => {
    const { columns } = readEveryone(rosterCase("teacher-split")).cohort;
    expect(columns).toMatchObject([
      { header: "Teacher", isTeacher: true, values: ["Garcia, Ana", "Garcia, Luis"] },
    ]);
  });

  test.each([
    ["Teacher 1,Teacher 2", "Oak,Elm"],
    ["Teacher,Co-Teacher", "Oak,Elm"],
    ["Teacher", "Oak; Elm"],
  ])("%s can hold two", (headers, cells) => {
    const { columns } = readEveryone(rosterOf(`SSID,${headers}`, ({ id }) => `${id},${cells}`)).cohort;
    expect(columns).toMatchObject([{ header: "Teacher", values: ["Elm", "Oak"] }]);
  });
});

test("last year's roster is known for that, and nobody who was tested since has left", () => {
  const roster = rosterOf("State Student ID,School,Grade,Teacher", ({ id, school, grade, teacher, at }) =>
    at < 4 ? [] : `${id},${school},${Number(grade) - 1},${teacher}`,
  );
  const { counts, cohort } = readEveryone(roster);
  expect([counts, cohort.roster?.isLastYears, clean.cohort.roster?.isLastYears]).toEqual([
    { current: 40 },
    true,
    false,
  ]);
});

test("the order of a roster's rows changes nothing", () => {
  const cell = (...values) => fc.constantFrom(...values);
  const row = fc
    .tuple(
      cell("7100001", "7100002", "7100003", "7100004", "7100101", "8000001", "8000002", "8000003"),
      cell("", "Ana", "ana", "Ana Maria"),
      cell("Alder", "ALDER", "Birch", "Cedar", "Dogwood", ""),
      cell("3", "4", "K", "PK", "", "x"),
      cell("Oak", "oak", "Pine", "Elm; Oak", ""),
      cell("", "08/18/2025", "10/06/2025", "09/01/2021"),
      cell("", "", "10/03/2025", "06/05/2026", "06/15/2025"),
      cell("", "Active", "Active", "Withdrawn", "Graduated"),
      cell("", "EL", "EL", "RFEP", "TBD", "??"),
    )
    .map((cells) => cells.join());
  const header = "SSID,Name,School,Grade,Teacher,Entry Date,Exit Date,Enrollment Status,EL Status";
  const outcomeOf = (rows, settings) => {
    try {
      const { cohort, account } = readEveryone([header, ...rows], settings);
      return { cohort, reasons: account.reasons, notes: account.notes };
    } catch (error) {
      if (error.name !== "InputError") throw error;
      return error.problems;
    }
  };
  let read = 0;
  fc.assert(
    fc.property(
      fc
        .array(row, { minLength: 2, maxLength: 25, size: "max" })
        .chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length }))),
      cell(
        [],
        ["Exit Date:school", "EL Status:??:exited"],
        ["Exit Date:english-learner", "EL Status:ignore"],
      ),
      cell(["roster.csv"], ["roster.csv"], []),
      ([rows, shuffled], answers, enrollment) => {
        const outcome = outcomeOf(rows, { answers, enrollment });
        expect(outcomeOf(shuffled, { answers, enrollment })).toEqual(outcome);
        if (outcome.cohort) read++;
      },
    ),
    { seed: 21, numRuns: 150 },
  );
  expect(read).toBeGreaterThan(75);
}, 60_000);
