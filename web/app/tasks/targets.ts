// Yearly targets. They need no fit, which only adds the chances.

import type { Report } from "../../analysis/planning/results.ts";
import { targetListFieldsOf } from "../../analysis/students/fields.ts";
import { whyNoTarget } from "../../analysis/students/notes.ts";
import { exportedSheet } from "../../analysis/students/student-sheets.ts";
import { studentAt } from "../../analysis/students/student-table.ts";
import type { Targets } from "../../analysis/targets/results.ts";
import type { SchoolTargets } from "../../analysis/targets/schools.ts";
import { chooseTargets } from "../../analysis/targets/targets.ts";
import { csvPieces } from "../../io/formats/write-csv.ts";
import { lazyList } from "../lazy-lists.ts";
import { loadCohort } from "../load-cohort.ts";
import { observeLoaded } from "../model.ts";
import type { Context, Output } from "../request.ts";
import { keptByColumns, listedEntries } from "../selection.ts";
import { schoolTargetsOf } from "../targets.ts";
import { analyseLoaded } from "./forecasts.ts";

export interface StudentTarget {
  student: string;
  /** These two are of the next test. */
  year: number | null;
  grade: number | null;
  targetLevel: number | string | null;
  targetScore: number | null;
  chance: number | null;
  metLast: boolean | null;
  /** It counts from the first level in the files, and the student may have had an earlier one. */
  firstLevelUnknown: boolean;
  /** Of the latest test, where it lacks a domain. */
  estimatedLevel: number | null;
  /** Why there is no target, if there is none. */
  reason: string | null;
  name: string | null;
  school: string | null;
  teacher: string | null;
}

export type TargetsOutput = Output<{
  students: Iterable<StudentTarget>;
  /** Exact, and so for staff alone. */
  schools: SchoolTargets[];
  rule: Pick<Targets["about"], "rule" | "description" | "source">;
  /** What the chances rest on, if there are any. */
  basis: string | null;
  simulated: boolean;
  notes: string[];
}>;

function studentTargetAt(report: Report, entry: number): StudentTarget {
  const student = studentAt(report.students, entry);
  const { id, name, school, teacher, next, target } = student;
  return {
    student: id,
    year: next.year,
    grade: next.grade,
    targetLevel: target?.level ?? null,
    targetScore: target?.score ?? null,
    chance: target?.chance ?? null,
    metLast: target?.metLast ?? null,
    firstLevelUnknown: target?.isFirstLevelUnknown ?? false,
    estimatedLevel: student.estimate?.level ?? null,
    reason: whyNoTarget(student, report),
    name,
    school,
    teacher,
  };
}

export async function targets(context: Context): Promise<TargetsOutput> {
  const { settings, host } = context;
  const loaded = await loadCohort(context);
  const { cohort, givenTargets } = loaded;
  const observed = observeLoaded(context, loaded);
  // Where no rule fits, this says why the usual one does not.
  const target = chooseTargets(observed, settings, givenTargets)?.rule.id ?? "steps";
  chooseTargets(observed, { ...settings, target }, givenTargets);
  // A list may go by the chances of exit, and a saved model is checked by them.
  const analysis = await analyseLoaded(context, loaded, { skipsExits: !settings.list && !loaded.saved });
  const { students, noForecasts, basis, simulated } = analysis.report;
  const { about, notes: onTargets } = students.targets as Targets;
  const notes = [
    ...(about.isChosen
      ? []
      : [
          `No rule was chosen, so targets are ${about.description}. That is unconfirmed, and your state's may differ.`,
        ]),
    ...onTargets,
    ...(noForecasts ? [`There are targets, but no chances of meeting them. ${noForecasts}`] : []),
  ];
  host.onNotes?.(notes);
  const entries = listedEntries(cohort, analysis.report, settings);
  return {
    data: {
      students: lazyList(
        () => entries,
        (entry) => studentTargetAt(analysis.report, entry),
      ),
      schools: schoolTargetsOf(analysis, keptByColumns(cohort, settings)),
      rule: { rule: about.rule, description: about.description, source: about.source },
      basis,
      simulated,
      notes,
    },
    csv() {
      const { header, rows } = exportedSheet(analysis.report, targetListFieldsOf(analysis.report), entries);
      return csvPieces(header, rows);
    },
  };
}
