// A row may hold several years of results. Each year's columns are then read as a table of their own.

import { kindOf } from "../../standards/kinds.ts";
import { BUILT_IN_TESTS } from "../../standards/known-tests.ts";
import { findYear } from "../cells/year-in-text.ts";
import { findColumns, headerKey, type Table } from "../formats/table.ts";
import { choicesFor } from "./choices.ts";
import { type ColumnChoices, type ReadOptions, ROLES, type Role } from "./columns.ts";
import { splitHeader } from "./header-sets.ts";
import type { Layout } from "./layouts/layout.ts";
import { codeReaders } from "./layouts/meanings.ts";
import { recogniseLayout } from "./layouts/recognise.ts";
import type { StudentSystem } from "./layouts/student-systems.ts";
import { withDomainColumns } from "./layouts/subtests.ts";
import { type Field, type Mapping, mapColumns, PART_FIELDS, scoreColumnsOf } from "./mapping.ts";

/** The columns of a table that make up one test per row. */
export interface Part {
  table: Table;
  layout: Layout | null;
  /** The table's headers without this part's year, and empty for the columns of other years. */
  headers: string[];
  /** The user's choices that hold for this table. */
  choices: ColumnChoices;
  mapping: Mapping;
  /** Fields that are put together from their columns, such as a teacher's two names. */
  derived?: Map<Field, { header: string; read: (cells: string[]) => string }>;
  /** A row has a test in this part only if it fills one of these columns. Null where every row has. */
  evidence: number[] | null;
  /** The spring that the headers name. */
  spring: number | null;
  /** How many years before the row's own year the test was taken. */
  yearsBack: number;
  /** How many years after the test the grade column was recorded. */
  gradeLag: number;
  /** A roster that lists everyone who is enrolled now. */
  isEnrollment?: boolean;
  /** The student system that a roster came from. */
  system?: StudentSystem;
  /** A table of schools, classes or staff that came with such a roster. */
  isCompanion?: boolean;
}

/** One table's parts. The first is the latest year. */
export type Parts = [Part, ...Part[]];

export function partsOf(read: Table, given: ReadOptions): Parts {
  const layout = recogniseLayout(read.headers);
  const table = layout?.subtests ? withDomainColumns(read, layout.subtests) : read;
  const { headers } = table;
  const choices = choicesFor(headers, layout, given);
  const options = { ...given, columns: choices };
  const mapping = mapColumns(headers, options, layout);
  const whole = {
    table,
    layout,
    headers,
    choices,
    mapping,
    evidence: null,
    spring: null,
    yearsBack: 0,
    gradeLag: 0,
  };
  if (layout)
    return [{ ...whole, derived: codeReaders(layout, headers, mapping) }, ...priorYears(whole, layout)];
  const [latest, ...earlier] = yearColumns(whole, options);
  const hasUndatedScore = scoreColumnsOf(mapping).some((column) => !findYear(headers[column]));
  const isLong = hasUndatedScore || (mapping.has("year") && earlier.length === 0);
  return latest && !isLong ? [latest, ...earlier] : [whole];
}

/** Its scores, and its domains' levels where the test is one that may be rated without scores. */
export function resultColumnsOf({ layout, mapping }: Pick<Part, "layout" | "mapping">): number[] {
  const rated = BUILT_IN_TESTS.flatMap((test) => (test.id === layout?.test ? kindOf(test).ratedAlone : []));
  return [...scoreColumnsOf(mapping), ...rated.flatMap((domain) => mapping.get(`${domain}_level`) ?? [])];
}

// The school is not among these, since a student may have moved since.
const SAME_IN_PRIOR_YEARS = /^(student|name|first_name|year|date|entry|simulated|covariate:.*)$/;

function priorYears(whole: Part, layout: Layout): Part[] {
  return (layout.priorYears ?? []).flatMap((ending, index) => {
    const mapping: Mapping = new Map();
    for (const [field, columns] of whole.mapping) {
      const own = columns.flatMap((column) => findColumns(whole.headers, whole.headers[column] + ending));
      if (own.length > 0) mapping.set(field, own);
      else if (SAME_IN_PRIOR_YEARS.test(field)) mapping.set(field, columns);
    }
    const evidence = resultColumnsOf({ ...whole, mapping });
    const isComplete = evidence.length > 0 && mapping.has("grade");
    const derived = codeReaders(layout, whole.headers, mapping, ending);
    return isComplete ? { ...whole, mapping, derived, evidence, yearsBack: index + 1 } : [];
  });
}

function yearColumns(whole: Part, options: ReadOptions): Part[] {
  const split = whole.headers.map(splitHeader);
  const springs = [...new Set(split.flatMap((found) => found?.spring ?? []))].sort((a, b) => b - a);
  if (springs.length === 0) return [];
  // A grade that is given for one year alone serves the others too.
  const stems = split.map((found) => found?.stem ?? "");
  const [grade] = mapColumns(stems, options).get("grade") ?? [];
  const loneGrade = grade !== undefined && findColumns(stems, stems[grade]).length === 1 ? grade : null;
  const parts = springs.flatMap((spring) => {
    const own = new Set(split.flatMap((found) => (found?.spring === spring ? headerKey(found.stem) : [])));
    const headers = whole.headers.map((header, index) => {
      const found = split[index];
      if (found) return found.spring === spring ? found.stem : "";
      return own.has(headerKey(header)) ? "" : header;
    });
    const mapping = mapColumns(headers, options);
    const isOwn = (column: number) => split[column] !== null;
    const evidence = scoreColumnsOf(mapping).filter(isOwn);
    if (evidence.length === 0) return [];
    for (const field of ["year", "date"] as const) mapping.delete(field);
    // One column for every year says whether the student has exited, but not when.
    const exited = mapping.get("exited");
    if (exited && !exited.some(isOwn)) {
      mapping.delete("exited");
      if (!mapping.has("exit_date")) mapping.set("exit_date", exited);
    }
    if (!mapping.has("grade") && loneGrade !== null) {
      mapping.set("grade", [loneGrade]);
      headers[loneGrade] = whole.headers[loneGrade];
    }
    const describing: Field[] = ["level", "status", ...(mapping.has("score") ? PART_FIELDS : [])];
    for (const field of describing) if (!mapping.get(field)?.some(isOwn)) mapping.delete(field);
    return { ...whole, headers, mapping, evidence, spring };
  });
  return parts.map((part) => {
    const [column] = part.mapping.get("grade") ?? [];
    const gradeYear = split[column]?.spring ?? parts[0].spring;
    return { ...part, gradeLag: gradeYear - part.spring };
  });
}

export function headersByRole({ headers, mapping, derived }: Part): Record<Role, string | null> {
  return Object.fromEntries(
    ROLES.map((role) => [
      role,
      derived?.get(role)?.header ??
        headers[
          (mapping.get(role) ?? (role === "grade" ? mapping.get("enrolled_grade") : null))?.[0] ?? -1
        ] ??
        null,
    ]),
  ) as Record<Role, string | null>;
}

export function unusedHeaders(parts: Part[]): string[] {
  const used = new Set(parts.flatMap(({ mapping }) => [...mapping.values()].flat()));
  return parts[0].table.headers.filter((header, index) => header !== "" && !used.has(index));
}

export interface OpenTables {
  results: Parts[];
  rosters: Parts[];
  /** Tables about something else, such as a workbook's sheet of notes. */
  unrelated: Parts[];
}
