// The simulators behind one face, for what is asked of all of them.
import * as access from "./access.js";
import { LAST } from "./district.js";
import { district, filesOf } from "./judge.ts";
import * as growth from "./wida-growth.js";

/**
 * `students` have an `id`, the spring of their `entry` and the `entryGrade`. One who `isBeginner` came with next to
 * no English. `filesFor` gives the tests of some of them, from a spring on.
 */
export function plainDistrict(seed, switches) {
  const { tests, cuts, truth, students } = district(seed, switches);
  return {
    last: LAST,
    students: students.map(({ id, newcomer, tests: [{ year, t, grade }] }) => ({
      id,
      isBeginner: newcomer,
      entry: year - t,
      entryGrade: grade - t,
    })),
    settings: {},
    cuts: filesOf(tests, cuts).cuts,
    filesFor(ids, first = 0) {
      return filesOf(tests.filter(({ student, year }) => ids.has(student) && year >= first)).results;
    },
    truth: () => new Map(truth.map((one) => [one.student, [Number(one.exit_by_1), Number(one.exit_by_3)]])),
  };
}

function widaDistrict(simulator, made, settings) {
  return {
    last: made.o.last,
    students: made.students.map(({ id, entry, tests: [{ year, grade }] }) => ({
      id,
      entry,
      entryGrade: grade - year + entry,
    })),
    settings: { ...settings, reference: false },
    filesFor: (ids, first) =>
      simulator.filesOf({ ...made, students: made.students.filter(({ id }) => ids.has(id)) }, first),
  };
}

export function accessDistrict(seed, switches) {
  const DRAWS = 100;
  const made = access.accessDistrict(seed, switches);
  function truth() {
    const futures = Array.from({ length: DRAWS }, (_, draw) => made.future(draw));
    const share = (at, spring) => futures.filter((future) => future[at].at(spring).met).length / DRAWS;
    return new Map(made.current.map(({ id }, at) => [id, [share(at, 0), share(at, -1)]]));
  }
  return { ...widaDistrict(access, made, {}), truth };
}

/** It needs ../shared. */
export function growthDistrict(seed, switches) {
  const made = growth.growthDistrict(seed, { paths: 0, ...switches });
  const truth = () =>
    new Map(made.truth.map(({ student, chances }) => [student.id, [chances[0], chances.at(-1)]]));
  return { ...widaDistrict(growth, made, { exitRule: made.o.exit }), truth };
}

/** Of the first so many students, or of all. */
export function filesOfDistrict({ students, cuts, filesFor }, count = students.length) {
  return { results: filesFor(new Set(students.slice(0, count).map(({ id }) => id))), cuts };
}
