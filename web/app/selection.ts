// The students whom a request keeps.

import { type Listable, listTest } from "../analysis/students/lists.ts";
import { longTermYearsIn } from "../analysis/students/long-term.ts";
import { whereTest } from "../analysis/students/where.ts";
import { indicesWhere } from "../base/typed-arrays.ts";
import type { Cohort } from "../cohort/cohort.ts";
import { placesNow } from "../cohort/enrollment.ts";
import type { Settings } from "./request.ts";

/** Past students too, as a summary needs. Undefined without a filter. */
export function keptByColumns(cohort: Cohort, { where }: Settings): Int32Array | undefined {
  return where && Object.keys(where).length > 0
    ? indicesWhere(placesNow(cohort).school.length, whereTest(cohort, where))
    : undefined;
}

/** Entries of the report's students, newcomers among them. */
export function listedEntries(cohort: Cohort, report: Listable, settings: Settings): Int32Array {
  const { where = {}, list = "current", longTermYears = longTermYearsIn(cohort.state) } = settings;
  const [isKept, isListed] = [whereTest(cohort, where), listTest(report, list, longTermYears)];
  return indicesWhere(report.students.entries, (entry) => isKept(entry) && isListed(entry));
}
