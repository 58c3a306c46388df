// Which of a roster's columns holds what, as far as its headers can tell.

import { findColumns, headerKey, headerWords } from "../formats/table.ts";
import { DISTRICT_HEADERS, type Role, USUAL_HEADERS } from "./columns.ts";
import { namesTeacher } from "./filter-columns.ts";
import { matchColumns } from "./layouts/recognise.ts";
import { STUDENT_SYSTEMS, type StudentSystem } from "./layouts/student-systems.ts";
import type { Mapping } from "./mapping.ts";
import type { Part } from "./parts.ts";
import { namesSecret } from "./private-columns.ts";
import { EITHER_KIND_OF_DATE, ROSTER_HEADERS } from "./roster-headers.ts";

const ID =
  /\b(ids?|ssid|sasid|lasid|uic|osis|identifier|perm|number|num)\b|^student (no|code)$|(state|student|local)(id|number)$/;
const OF_SOMETHING_ELSE =
  /school|teacher|staff|room|phone|course|section|class|contact|parent|guardian|agent|org|bus|locker|house|record|year/;

export function namesStudentId(header: string): boolean {
  const words = headerWords(header);
  return ID.test(words) && !OF_SOMETHING_ELSE.test(words) && !namesSecret(header);
}

/** Such a header is the school's in a student system, and the English learner program's in a list of its own. */
export const isEitherKindOfDate = (header: string): boolean =>
  Object.values(EITHER_KIND_OF_DATE).some((headers) => headers.map(headerKey).includes(headerKey(header)));

function hasAll(headers: string[], patterns: string[]): boolean {
  const keys = headers.map(headerKey);
  return patterns.every((pattern) => matchColumns(keys, pattern).length > 0);
}

export function systemOf(headers: string[]): StudentSystem | undefined {
  return STUDENT_SYSTEMS.find(({ signatures }) => signatures.some((signature) => hasAll(headers, signature)));
}

/** One of the tables of schools, classes or staff that a student system exports beside its students. */
export function isCompanion(headers: string[], systems: StudentSystem[]): boolean {
  return (
    systemOf(headers) === undefined &&
    systems.some(({ companions }) => companions?.some((signature) => hasAll(headers, signature)))
  );
}

/** The same table, mapped as a roster: the user's choices, then its system's columns, then guesses. */
export function asRoster(part: Part): Part {
  const { table, choices, layout } = part;
  const headers = layout ? part.headers : table.headers;
  const keys = headers.map(headerKey);
  const system = systemOf(headers);
  const mapping: Mapping = new Map();
  const roles = Object.keys(ROSTER_HEADERS) as (keyof typeof ROSTER_HEADERS)[];
  const choiceFor = (role: Role | "role") => (role === "role" ? undefined : choices[role]);
  const assign = (role: Role | "role", found: number[] = []): void => {
    const taken = [...mapping.values()].flat();
    const free = found.find((column) => !taken.includes(column));
    if (free !== undefined && !mapping.has(role) && choiceFor(role) !== null) mapping.set(role, [free]);
  };
  const matching = (patterns: string[] = []) => patterns.flatMap((pattern) => matchColumns(keys, pattern));

  for (const role of roles) assign(role, findColumns(headers, choiceFor(role) ?? "\0"));
  for (const role of roles) assign(role, matching(system?.columns[role]));
  for (const role of roles.filter((one) => system?.columns[one]?.length !== 0)) {
    const asResults = role === "role" ? [] : part.mapping.get(role);
    if (layout) assign(role, asResults);
    const usual = role === "role" || role === "entry" || role === "exit_date" ? [] : USUAL_HEADERS[role];
    assign(role, matching([...ROSTER_HEADERS[role], ...usual]));
    if (role === "student" || role === "grade") assign(role, asResults);
  }
  // Beside a date that is plainly the program's, a bare one is the school's.
  assign("entry", matching(EITHER_KIND_OF_DATE.entry));
  assign("exit_date", matching(EITHER_KIND_OF_DATE.exit_date));
  assign("school_entry", matching(EITHER_KIND_OF_DATE.entry));
  assign("school_exit", matching(EITHER_KIND_OF_DATE.exit_date));

  const exited = mapping.get("exited");
  mapping.delete("exited");
  assign("exit_date", exited);
  if (!/last(?!first)|surname|family/.test(keys[mapping.get("name")?.[0] ?? -1] ?? ""))
    mapping.delete("first_name");
  // A roster's grade is this year's, and is not a test's.
  const grade = mapping.get("grade");
  mapping.delete("grade");
  if (grade) mapping.set("enrolled_grade", grade);
  const [district] = matching(DISTRICT_HEADERS);
  if (district !== undefined) mapping.set("district", [district]);
  for (const [field, columns] of part.mapping)
    if (field.startsWith("covariate:")) mapping.set(field, columns);
  return { ...part, headers, mapping, system, evidence: null };
}

/** Whether a table without scores is a roster. It could be results whose score has an unfamiliar header. */
export function looksLikeRoster({ headers, mapping, system }: Part): boolean {
  if (system) return true;
  const hasDates = mapping.has("entry") || mapping.has("exit_date");
  const isOfClass =
    headers.some(namesTeacher) ||
    (["learner_status", "enrollment_status", "school_entry", "school_exit"] as const).some((role) =>
      mapping.has(role),
    );
  const isRoster = hasDates || (isOfClass && !headers.some((header) => /score|scale/i.test(header)));
  return mapping.has("student")
    ? isRoster || !mapping.has("enrolled_grade")
    : isRoster && headers.some(namesStudentId);
}
