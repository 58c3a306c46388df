// A teacher with only the last years of her class should expect the exits that the district does. So the district's
// own students are forecast both ways, and the saved model makes up the difference.

import { indices, sum } from "../../base/arrays.ts";
import { everyIndex, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { lastRowOf, lastYearOf, selectStudents } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { type ClassLeads, classFilesOf, NO_LEADS } from "../design/class-files.ts";
import { type Observed, observe } from "../design/observe.ts";
import { type OwnForecaster, predictOwn } from "../forecast/own-forecaster.ts";
import { comingRequests } from "../forecast/requests.ts";

const MOST_TESTS = 3;
const ENOUGH_STUDENTS = 3000;
/** In SDs. */
const LARGEST_LEAD = 0.3;
const TRIAL_LEAD = -0.1;
/** In expected exits: a lead that moves fewer is shrunk toward none, so that it follows no one child. */
const TELLING_EXITS = 2;

export function findClassLeads(engine: Engine, forecaster: OwnForecaster, observed: Observed): ClassLeads {
  const { cohort, exited } = observed;
  const { year, coverage } = cohort;
  const lastYear = lastYearOf(cohort);
  if (!year || lastYear === null) return NO_LEADS;
  const current = indicesWhere(cohort.studentIds.length, (student) => {
    const row = lastRowOf(cohort, student);
    return year[row] === lastYear && exited[row] !== 1;
  });
  const students = current.filter((_, at) => at % Math.ceil(current.length / ENOUGH_STUDENTS) === 0);
  const exitsIn = (seen: Observed, among: Int32Array, lead: number): number => {
    const leads = Array(MOST_TESTS).fill(lead);
    const specification = {
      ...forecaster.specification,
      classFiles: classFilesOf(cohort, { dated: leads, undated: leads }),
    };
    const requests = comingRequests(seen, specification, among, 1);
    const { exitBy } = predictOwn(engine, { ...forecaster, specification }, { observed: seen }, requests, {
      detail: "chances",
    });
    return sum([...exitBy.estimate]);
  };
  const districts = exitsIn(observed, students, 0);
  const leadsWith = (entryYear: Int32Array | null) =>
    indices(Math.min(MOST_TESTS, coverage.years.length - 1)).map((earlier) => {
      const years = coverage.years.slice(-1 - earlier);
      const short = observe(engine, {
        ...selectStudents(cohort, students, (row) => year[row] >= years[0]),
        entryYear: entryYear && pick(entryYear, students),
        coverage: { ...coverage, years, hasHistories: earlier > 0 },
      });
      const [without, withTrial] = [0, TRIAL_LEAD].map((lead) =>
        exitsIn(short, everyIndex(students.length), lead),
      );
      const moved = withTrial - without;
      const lead = (TRIAL_LEAD * (districts - without) * moved) / (moved ** 2 + TELLING_EXITS ** 2);
      return Math.max(-LARGEST_LEAD, Math.min(LARGEST_LEAD, lead));
    });
  return { dated: cohort.entryYear ? leadsWith(cohort.entryYear) : [], undated: leadsWith(null) };
}
