import { expect, onTestFinished, test } from "vitest";
import { listingOf } from "../../../web/analysis/students/listing.ts";
import { namesHidden } from "../../../web/ui/state/preferences.ts";
import { createRoster } from "../../../web/ui/state/roster.ts";
import { tableOf } from "../student-tables.ts";

const student = (id: string, values: object) => ({ id, ...values });

const STUDENTS = [
  student("S10", { score: 480, grade: 0 }),
  student("S2", { score: null, school: "South" }),
  student("S3", { score: 520, name: "Élève, Third" }),
  student("S4", { standing: "exited" }),
];

function setUp(students = STUDENTS) {
  const report = { students: tableOf(students), lastYear: null, test: {} };
  const roster = createRoster(report, listingOf(report));
  return { roster, ids: () => Array.from(roster.matches.value, (index) => students[index].id) };
}

test("starts with current students, in alphabetical order", () => {
  expect(setUp().ids()).toEqual(["S3", "S2", "S10"]);
});

test("those without a name come after those with one", () => {
  expect(setUp([student("1", {}), student("2", { name: "Zavala" })]).ids()).toEqual(["2", "1"]);
});

test("starts with everyone when nobody is current", () => {
  expect(setUp([STUDENTS[3]]).ids()).toEqual(["S4"]);
});

test("a missing value sorts last in both directions", () => {
  const { roster, ids } = setUp();
  roster.sortBy("score");
  expect(ids()).toEqual(["S10", "S3", "S2"]);
  roster.sortBy("score");
  expect(ids()).toEqual(["S3", "S10", "S2"]);
});

test("sorts by chance, the most likely first, and by the likely spring, with ties in alphabetical order", () => {
  const { roster, ids } = setUp([
    student("D", { chances: [0.6] }),
    student("C", { chances: [0.1, 0.2] }),
    student("B", { chances: [0.1, 0.7] }),
    student("A", {}),
  ]);
  roster.sortBy("chance");
  expect(ids()).toEqual(["D", "B", "C", "A"]);
  roster.sortBy("chance");
  expect(ids()).toEqual(["B", "C", "D", "A"]);
  roster.sortBy("likely");
  expect(ids()).toEqual(["D", "B", "C", "A"]);
});

test.for([
  [{ search: "third ELEVE" }, ["S3"]],
  [{ search: "s3" }, ["S3"]],
  [{ values: { Grade: 0 } }, ["S10"]],
  [{ values: { School: 1 } }, ["S2"]],
  [{ list: "exited" }, ["S4"]],
] as const)("filters by %o, and goes back to the first page", ([filters, expected]) => {
  const { roster, ids } = setUp();
  roster.turnTo(3);
  roster.filter(filters);
  expect([ids(), roster.page.value]).toEqual([expected, 0]);
});

test.for(["O'Neil", "O’Neil", "oneil"])("%s finds the name with either apostrophe", (search) => {
  const { roster, ids } = setUp(["O'Neil", "O’Neil", "Olsen"].map((name, at) => student(`S${at}`, { name })));
  roster.filter({ search });
  expect(ids().sort()).toEqual(["S0", "S1"]);
});

test("with names hidden, the order follows neither them nor the ids", () => {
  const all = Array.from({ length: 40 }, (_, at) => `S${100 + at}`);
  const { ids } = setUp(all.map((id) => student(id, { name: `Name ${id}` })));
  namesHidden.value = true;
  onTestFinished(() => {
    namesHidden.value = false;
  });
  expect(ids()).not.toEqual(all);
  expect(ids().toSorted()).toEqual(all);
});

test("with 100,000 students, a search or a sort takes under a second of work", () => {
  const many = Array.from({ length: 100_000 }, (_, index) =>
    student(`S${index}`, { name: `Name ${(index * 7919) % 100_003}`, school: `School ${index % 900}` }),
  );
  const { roster } = setUp(many);
  for (const step of [() => roster.filter({ search: "name 12" }), () => roster.sortBy("grade")]) {
    const before = process.cpuUsage();
    step();
    expect(roster.matches.value.length).toBeGreaterThan(1000);
    expect(process.cpuUsage(before).user / 1e6).toBeLessThan(1);
  }
});
