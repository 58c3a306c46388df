// The class that the teacher types, and how it joins the inputs.

import { computed, signal } from "@preact/signals";
import type { StudentReport } from "../../analysis/students/results.ts";
import type { StudentSummary } from "../../analysis/students/student-table.ts";
import { attempt } from "../../app/outcome.ts";
import type { Settings } from "../../app/request.ts";
import { quoteList } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { CLASS_HEADERS, classCsv, classIn, isSavedClass } from "../../io/class/class-file.ts";
import { CLASS_RESULTS, CLASS_ROSTER, classFiles } from "../../io/class/class-tables.ts";
import {
  emptyClass,
  isFilled,
  latestSpring,
  type Needs,
  type TypedClass,
  withLatestSpring,
} from "../../io/class/typed-class.ts";
import { readCsvTable } from "../../io/formats/csv-table.ts";
import { BUILT_IN_TESTS, undefinedTest } from "../../standards/known-tests.ts";
import { stateNamed } from "../../standards/states.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import type { Inputs } from "../../worker/messages.ts";
import { loaded, type StoredFile, stored } from "../../worker/stored-files.ts";
import { saveCsv } from "../save-file.ts";
import { loadedModel } from "./saved-model.ts";

const LARGEST_BYTES = 200_000;

export const typedClass = signal(emptyClass());

/** What the teacher should know about the sheet that last filled the grid. */
export const filledFrom = signal<string | null>(null);

/** Null until she has said. */
export const classTest = computed((): TestDefinition | null => {
  const { test, state: code } = typedClass.value;
  const state = stateNamed(code);
  const isGivenYet = typedClass.value.spring >= (state?.testFrom ?? 0);
  const known = BUILT_IN_TESTS.find(({ id }) => id === (test ?? (isGivenYet && state?.test)));
  return (
    loadedModel.value?.about.test ?? known ?? (state ? undefinedTest(state.testName ?? "", "overall") : null)
  );
});

export const classNeeds = computed((): Needs => {
  const model = loadedModel.value?.about;
  const routes = stateNamed(typedClass.value.state)?.rule?.routes ?? [];
  return {
    parts: model?.parts ?? routes.flatMap(({ conditions }) => conditions.flatMap(({ of }) => of)),
    covariates: model?.covariates.map(({ name }) => name) ?? [],
  };
});

export function changeClass(change: Partial<TypedClass>): void {
  typedClass.value = { ...typedClass.value, ...change };
}

/** Gives a listed child who has no test a row in the grid. It is named by their id, which joins it to the roster. */
export function addToClass({ id, gradeNow }: StudentSummary, { test, lastYear }: StudentReport): void {
  const before = typedClass.value;
  if (before.students.some(({ name }) => name?.trim() === id)) return;
  const typed = before.students.some(isFilled) ? before : emptyClass(lastYear ?? undefined);
  typedClass.value = {
    ...typed,
    state: before.state,
    test: BUILT_IN_TESTS.find(({ name }) => name === test.name)?.id ?? before.test,
    students: [
      ...typed.students.filter(isFilled),
      { name: id, grade: gradeNow === null ? "" : gradeLabel(gradeNow) },
    ],
  };
}

export const isOfClass = ({ name }: { name: string }): boolean =>
  name === CLASS_RESULTS || name === CLASS_ROSTER;

/** Her state and its rule, which a saved model has settled. A rule that she chose under Files holds while the state does. */
export function classSettings(inputs: Inputs): Settings {
  const { state, exitLevel } = typedClass.value;
  const code = stateNamed(state)?.code;
  if (loadedModel.value || !code) return {};
  const isSameState = stateNamed(inputs.state)?.code === code;
  return { state: code, exitRule: Number(exitLevel) || (isSameState ? inputs.exitRule : undefined) };
}

/** In place of any that was typed before. Other files have settled their own test and rule. */
export function withTypedClass(inputs: Inputs): Inputs {
  const [typed, test, model] = [typedClass.value, classTest.value, loadedModel.value];
  if (!test) return inputs;
  const others = inputs.files.filter((file) => !isOfClass(file));
  const files = classFiles(typed, test, classNeeds.value).map(stored);
  return {
    ...inputs,
    files: [...others, ...files],
    using: model?.file,
    replaced: [],
    lapsed: [],
    enrollment: [...new Set(inputs.enrollment).add(CLASS_ROSTER)],
    ...(others.length === 0 && !model && { ...classSettings(inputs), test: test.id || null }),
  };
}

/** A student who is in the grid already is replaced. */
function join(added: TypedClass): void {
  const before = typedClass.value;
  const names = new Set(added.students.map(({ name }) => name));
  const kept = withLatestSpring(before, added.spring).students.filter(
    (one) => isFilled(one) && !names.has(one.name),
  );
  // A saved class says what it goes by, and a sheet does not.
  const about = added.state ? {} : before;
  const earliestSpring = Math.min(added.earliestSpring, kept.length > 0 ? before.earliestSpring : Infinity);
  typedClass.value = {
    ...about,
    ...added,
    earliestSpring,
    students: [...kept, ...added.students],
  };
}

/** Puts a saved class into the grid, and if `takesSheets`, a teacher's own sheet. Null for any other file. */
export async function takeClass(file: StoredFile, takesSheets: boolean): Promise<"saved" | "sheet" | null> {
  if (file.blob.size > LARGEST_BYTES) return null;
  const opened = await loaded(file);
  const table = attempt(() => readCsvTable(opened, CLASS_HEADERS));
  if ("problems" in table) return null;
  const isSaved = isSavedClass(table.value);
  const read = isSaved || takesSheets ? classIn(table.value, typedClass.value.spring) : null;
  if (!read) return null;
  join(read.typed);
  const unused = read.unused.length > 0 ? ` These columns were not used: ${quoteList(read.unused)}.` : "";
  const older =
    read.typed.spring < latestSpring()
      ? `This class has results up to spring ${read.typed.spring}. To add newer ones, choose their spring under “Latest results”, and everyone moves up.`
      : null;
  filledFrom.value = isSaved
    ? older
    : `The grid was filled from your sheet. Check its springs, and that the grades are this year's.${unused}`;
  return isSaved ? "saved" : "sheet";
}

export function downloadClass(): void {
  saveCsv("exitcast-my-class.csv", classCsv(typedClass.value));
}
