// The class at a glance: a line for each child. The screen and the printed list are this one table.

import type { ComponentChildren, VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { ListName } from "../../../analysis/students/lists.ts";
import { type Note, notesOn, standingWords } from "../../../analysis/students/notes.ts";
import { type StudentSummary, studentAt } from "../../../analysis/students/student-table.ts";
import { NAMED_BANDS } from "../../../analysis/targets/rules.ts";
import { DOMAINS } from "../../../standards/test-definition.ts";
import type { Roster } from "../../state/roster.ts";
import { shownId, shownName } from "../../wording/names.ts";
import { schoolName, yearWords } from "../../wording/students.ts";
import { type Column, columnsOf, EXIT_CHECK } from "./class-columns.tsx";
import { classScaleOf, PictureKey, ScaleLabels } from "./class-picture.tsx";
import { StudentLink } from "./student-link.tsx";

/** In letters. After a longer name the year would break the line. */
const LONGEST_BESIDE_YEAR = 20;

function Heading({
  column,
  roster,
  children,
}: {
  column: Omit<Column, "cell">;
  roster?: Roster;
  children?: ComponentChildren;
}): VNode {
  const { name, heading, hint, sortsBy } = column;
  const sort = roster?.sort.value;
  const direction = sort?.descending ? "descending" : "ascending";
  return (
    <th scope="col" class={`of-${name}`} aria-sort={sortsBy && sort?.key === sortsBy ? direction : undefined}>
      {hint && (
        <span class="hint" aria-hidden="true">
          {hint}
        </span>
      )}
      {roster && sortsBy ? (
        <button type="button" class="sort" onClick={() => roster.sortBy(sortsBy)}>
          {heading}
        </button>
      ) : (
        <span>{heading}</span>
      )}
      {children}
    </th>
  );
}

const SmallPrint = ({ texts }: { texts: (string | false | null)[] }): VNode | null =>
  texts.some(Boolean) ? <small>{texts.filter(Boolean).join(" · ")}</small> : null;

/** For a student who has nothing to look ahead to here, one cell says why in place of the rest. */
function Cells({
  report,
  columns,
  student,
}: {
  report: Report;
  columns: Column[];
  student: StudentSummary;
}): VNode {
  const isChecked = columns.includes(EXIT_CHECK);
  const standing = isChecked ? null : standingWords(student, report);
  const filled = standing ? columns.filter(({ isAhead }) => !isAhead) : columns;
  const rest = columns.length - filled.length;
  const notes = notesOn(student, report).filter(
    ({ beside, mark }) => beside && !mark && !(isChecked && beside === "exit"),
  );
  const placeOf = (note: Note) => filled.find((column) => column.notes === note.beside) ?? filled[1];
  return (
    <>
      {filled.map((column, at) => (
        <td key={column.heading} class={`of-${column.name}`} data-heading={column.heading}>
          {column.cell(student)}
          <SmallPrint
            texts={[
              rest === 0 && at === 1 && standing,
              ...notes.map((note) => placeOf(note) === column && note.brief),
            ]}
          />
        </td>
      ))}
      {rest > 0 && (
        <td colSpan={rest} class="standing">
          {standing}
        </td>
      )}
    </>
  );
}

interface ClassTableProps {
  report: Report;
  entries: ArrayLike<number>;
  list: ListName;
  /** With it, headings sort and names open each student. Paper has none. */
  roster?: Roster;
  /** For the forecasts. */
  isWaiting?: boolean;
}

export function ClassTable({ report, entries, list, roster, isWaiting }: ClassTableProps): VNode {
  const students = Array.from(entries, (entry) => studentAt(report.students, entry));
  const scale = classScaleOf(report, students);
  const columns = columnsOf(report, scale, students, list === "exit-check").map((column) =>
    isWaiting && column.waits ? { ...column, cell: () => <span class="aside">…</span> } : column,
  );
  const differ = (fact: "teacher" | "school"): boolean =>
    students.some((one) => one[fact] !== students[0][fact]);
  const [showsTeacher, showsSchool] = [differ("teacher"), differ("school")];
  const names = students.map((student) => shownName(student, student.entry));
  const hasSecondLine =
    showsTeacher || showsSchool || !roster || names.some(({ length }) => length > LONGEST_BESIDE_YEAR);
  return (
    <>
      <table class="roster" aria-busy={isWaiting || undefined}>
        {roster && <caption class="visually-hidden">Students. The column headings sort the table.</caption>}
        <thead>
          <tr>
            <Heading column={{ name: "name", heading: "Student", sortsBy: "name" }} roster={roster} />
            {columns.map((column) => (
              <Heading key={column.heading} column={column} roster={roster}>
                {column.name === "picture" && scale && (
                  <>
                    <PictureKey scale={scale} />
                    <ScaleLabels scale={scale} />
                  </>
                )}
              </Heading>
            ))}
          </tr>
        </thead>
        <tbody>
          {students.map((student, at) => (
            <tr key={student.entry}>
              <th scope="row">
                {roster && !isWaiting ? (
                  <StudentLink student={student} among={roster.matches.value} />
                ) : (
                  <strong>{names[at]}</strong>
                )}{" "}
                {!hasSecondLine && <span class="aside">{yearWords(student)}</span>}
                <SmallPrint
                  texts={[
                    hasSecondLine && yearWords(student),
                    showsTeacher && student.teacher,
                    showsSchool && schoolName(student.school),
                    (!roster || names.indexOf(names[at]) !== names.lastIndexOf(names[at])) &&
                      shownId(student),
                  ]}
                />
              </th>
              <Cells report={report} columns={columns} student={student} />
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet legend">{legendOf(report, students)}</p>
    </>
  );
}

/** What the marks in the table mean, for those that these students have. */
function legendOf(report: Report, students: StudentSummary[]): string {
  const some = (test: (student: StudentSummary) => unknown): boolean => students.some(test);
  const reset = students.find(({ comingReset }) => comingReset)?.comingReset;
  const bands = new Set(
    students.flatMap(({ target }) =>
      typeof target?.level === "string" && target.level.length > 1 ? target.level : [],
    ),
  );
  const marks = Object.entries({ exempt: "E is exempt.", notAttempted: "N is not attempted." }).flatMap(
    ([state, words]) =>
      some(({ measures }) => DOMAINS.some((domain) => measures[domain]?.state === state)) ? words : [],
  );
  return [
    some(({ toWorkOn, measures }) => toWorkOn && measures[toWorkOn]?.level) &&
      "The boxed domain is the one to work on, going by all of a student's tests.",
    !report.students.hasRoster && "Grades are those of the latest test.",
    ...marks,
    reset &&
      `The levels are reset in ${reset}. “New level” is the same test on the new standard, which the picture and the targets use.`,
    ...[...bands].sort().map((band) => NAMED_BANDS[band] && `${band} is ${NAMED_BANDS[band].takes}.`),
    ...new Set(
      students.flatMap((one) =>
        notesOn(one, report).flatMap(({ mark, sentence }) => (mark ? `${mark} ${sentence}` : [])),
      ),
    ),
    report.basis,
  ]
    .filter(Boolean)
    .join(" ");
}
