// Tries to work out small groups from a district's shared tables, all together, with an integer-programming solver.
//
// The unknowns are how many of the newest spring's students there are of each kind: school, grade, proficient or not,
// and whichever traits the tables speak of. The reader is taken to know which schools have which grades, which are
// pooled, that exit is exactly proficiency, and how far forecasts reach. A fact is recovered if no other
// district gives the same tables. The truth is used only to know which groups are small, and where to look first.

import { countBy } from "../../web/base/arrays.ts";
import { anySolution } from "./highs.ts";

export interface Student {
  school: string;
  grade: number;
  proficient: boolean;
  disability?: boolean;
  /** Null without a level the spring before. */
  progressed?: boolean | null;
}
type Row = Record<string, string | number | null>;
type Bounds = [low: number, high: number];
type Test = (student: Student) => boolean;

/** What a cell says of a count. */
export function boundsIn(cell: Row[string]): Bounds | null {
  if (typeof cell === "number") return [cell, cell];
  const [first, second] = cell?.match(/\d+/g)?.map(Number) ?? [];
  if (!cell || first === undefined) return null;
  if (cell.startsWith("under")) return [0, first - 1];
  if (cell.startsWith("about")) return [first - 2, first + 2];
  return cell.endsWith("or more") ? [first, Infinity] : [first, second ?? first];
}

function placeOf(rows: Row[], school: Row[string], grade: Row[string]): Test {
  const named = new Set(rows.map((row) => row.school));
  const ends = String(grade)
    .split(" to ")
    .map((end) => Number(end.replace("K", "0")));
  return (student) =>
    (school === "All" ||
      school === student.school ||
      (/together/.test(`${school}`) && !named.has(student.school))) &&
    (grade === "All" || (student.grade >= ends[0] && student.grade <= ends[ends.length - 1]));
}

export interface Tables {
  exits: Row[];
  proficient: Row[];
  /** The district report's rows for the newest spring. */
  results?: Row[];
  /** Next spring's, if nobody arrives or leaves. */
  caseload?: Row[];
  /** Share proficient, filtered to students with a disability. */
  filtered?: Row[];
}

function statementsIn(tables: Tables, topGrade: number): [Test, Bounds][] {
  const statements: [Test, Bounds][] = [];
  const state = (bounds: Bounds | null, ...tests: Test[]): void => {
    if (bounds) statements.push([(student) => tests.every((test) => test(student)), bounds]);
  };
  const isProficient: Test = ({ proficient }) => proficient;
  const filters: [Row[], Test][] = [
    [tables.proficient, () => true],
    [tables.filtered ?? [], ({ disability }) => disability === true],
  ];
  for (const [rows, filter] of filters) {
    for (const row of rows) {
      const place = placeOf(tables.proficient, row.school, row.grade);
      state(boundsIn(row.students), place, filter);
      state(boundsIn(row.proficient), place, filter, isProficient);
    }
  }
  for (const row of tables.exits) {
    const spring = tables.exits.filter(({ years_ahead }) => years_ahead === row.years_ahead);
    const place = placeOf(spring, row.school, row.latest_grade);
    const isCounted: Test = ({ proficient, grade }) =>
      !proficient && grade + Number(row.years_ahead) <= topGrade;
    state(boundsIn(row.students), place, isCounted);
    const remaining = boundsIn(row.remaining);
    if (row.years_ahead === 1 && typeof row.exits === "number" && remaining)
      state([Math.round(remaining[0] + row.exits), Math.round(remaining[1] + row.exits)], place, isCounted);
  }
  for (const { school, grade, students } of tables.caseload ?? []) {
    if (school !== "All" || typeof students !== "number") continue;
    const place = placeOf([], school, grade);
    const isBack: Test = (one) =>
      !one.proficient && one.grade < topGrade && place({ ...one, grade: one.grade + 1 });
    state([students - 2, students + 2], isBack);
  }
  for (const row of tables.results ?? []) {
    const place = placeOf(tables.results ?? [], row.school, "All");
    const status: Test = ({ disability }) =>
      row.disability === "All" || disability === (row.disability === "Yes");
    state(boundsIn(row.tested), place, status);
    state(boundsIn(row.proficient), place, status, isProficient);
    state(boundsIn(row.exited), place, status, isProficient);
    state(boundsIn(row.tested_both_years), place, status, ({ progressed }) => progressed !== null);
    state(boundsIn(row.made_progress), place, status, ({ progressed }) => progressed === true);
  }
  return statements;
}

/** Each fact about a group of under ten that the tables settle, and how many were tried. */
export function recover(students: Student[], tables: Tables, topGrade: number) {
  const places = new Map(
    students.map(({ school, grade }) => [`${school}, grade ${grade}`, { school, grade }]),
  );
  const has = (trait: keyof Student) => students.some((student) => student[trait] !== undefined);
  const kinds: Student[] = [...places.values()].flatMap((place) =>
    [false, true].flatMap((proficient) =>
      (has("disability") ? [false, true] : [undefined]).flatMap((disability) =>
        (has("progressed") ? [null, false, true] : [undefined]).map((progressed) => ({
          ...place,
          proficient,
          disability,
          progressed,
        })),
      ),
    ),
  );
  // The unknowns are written as students added to the truth and taken from it, which the solver keeps few.
  const keyOf = (one: Student) =>
    [one.school, one.grade, one.proficient, one.disability, one.progressed].join();
  const counts = countBy(students, keyOf);
  const changeIn = (test: Test): string =>
    kinds
      .flatMap((kind, at) =>
        test(kind) ? `+ more${at}${counts.has(keyOf(kind)) ? ` - fewer${at}` : ""}` : [],
      )
      .join(" ");
  const statements = statementsIn(tables, topGrade).map(([test, [low, high]]) => {
    const truth = students.filter(test).length;
    if (truth < low || truth > high) throw new Error(`A table gives ${low} to ${high} for ${truth}.`);
    return { test, low, high, truth };
  });
  const constraints = statements.flatMap(({ test, low, high, truth }) => {
    const change = changeIn(test);
    return change
      ? [`${change} >= ${low - truth}`, ...(high < Infinity ? [`${change} <= ${high - truth}`] : [])]
      : [];
  });
  const bounds = kinds.flatMap((kind, at) =>
    counts.has(keyOf(kind)) ? `fewer${at} <= ${counts.get(keyOf(kind))}` : [],
  );
  const unknowns = changeIn(() => true).replace(/[+-]/g, "+");
  const isPossible = (constraint: string): boolean => {
    const program = [
      "Minimize",
      unknowns,
      "Subject To",
      ...constraints,
      constraint,
      "Bounds",
      ...bounds,
      "General",
      unknowns.replaceAll("+", ""),
      "End",
    ];
    const solution = anySolution(program.join("\n"));
    if (!solution) return false;
    const solved = (name: string) => Math.round(solution.get(name) ?? 0);
    districts.unshift(
      withMoves(truth.map((count, at) => count + solved(`more${at}`) - solved(`fewer${at}`))),
    );
    return true;
  };
  const truth = kinds.map((kind) => counts.get(keyOf(kind)) ?? 0);
  const countIn = (district: number[], test: Test): number =>
    district.reduce((sum, count, at) => (count > 0 && test(kinds[at]) ? sum + count : sum), 0);
  /** A district that fits the tables, with the statements that one student fewer, or more, of each kind would break. */
  const withMoves = (district: number[]) => {
    const [atLow, atHigh] = (["low", "high"] as const).map((end) =>
      statements.filter((statement) => countIn(district, statement.test) === statement[end]),
    );
    const moves = (edges: typeof statements, some: Student[]) => [
      { kind: null, breaks: [] },
      ...some.map((kind) => ({ kind, breaks: edges.filter(({ test }) => test(kind)) })),
    ];
    return {
      district,
      out: moves(
        atLow,
        kinds.filter((_, at) => district[at] > 0),
      ),
      into: moves(atHigh, kinds),
    };
  };
  const districts = [withMoves(truth)];
  /** Most facts are left open by a district found before, or by one student more, fewer or different in it. */
  const hasNearbyAlternative = (test: Test): boolean =>
    districts.some(({ district, out, into }) => {
      if (countIn(district, test) !== countIn(truth, test)) return true;
      const holds = (kind: Student | null, of = test) => kind !== null && of(kind);
      const [inside, outside] = [true, false].map((side) => into.filter(({ kind }) => holds(kind) === side));
      return out.some((gone) =>
        (holds(gone.kind) ? outside : inside).some(
          (come) =>
            gone.breaks.every((broken) => holds(come.kind, broken.test)) &&
            come.breaks.every((broken) => holds(gone.kind, broken.test)),
        ),
      );
    });
  const isSettled = (test: Test): boolean => {
    if (hasNearbyAlternative(test)) return false;
    return !isPossible(`${changeIn(test)} >= 1`) && !isPossible(`${changeIn(test)} <= -1`);
  };

  const groups = new Map<string, Test>();
  for (const [name, { school, grade }] of places) {
    groups.set(name, (student) => student.school === school && student.grade === grade);
    groups.set(school, (student) => student.school === school);
    groups.set(`grade ${grade}`, (student) => student.grade === grade);
  }
  if (has("disability")) {
    for (const [name, test] of [...groups, ["everyone", () => true] as [string, Test]])
      for (const status of [true, false])
        groups.set(
          `${name}, disability ${status}`,
          (student) => test(student) && student.disability === status,
        );
  }
  const outcomes: [string, Test][] = [
    ["students", () => true],
    ["proficient", ({ proficient }) => proficient],
    ["not proficient", ({ proficient }) => !proficient],
  ];
  if (has("progressed")) outcomes.push(["made progress", ({ progressed }) => progressed === true]);
  const facts = [...groups]
    .filter(([, test]) => students.some(test) && students.filter(test).length < 10)
    .flatMap(([group, test]) =>
      outcomes.map(([outcome, holds]) => ({
        name: `${group}: ${outcome}`,
        test: (student: Student) => test(student) && holds(student),
      })),
    );
  return {
    tried: facts.length,
    recovered: facts.filter(({ test }) => isSettled(test)).map(({ name }) => name),
  };
}
