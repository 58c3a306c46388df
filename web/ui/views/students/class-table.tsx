// The class at a glance: a line for each child. The screen and the printed list are this one table.

import type { ComponentChildren, VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { ListName } from "../../../analysis/students/lists.ts";
import { type Note, notesOn, standingWords } from "../../../analysis/students/notes.ts";
import type { SortKey } from "../../../analysis/students/student-order.ts";
import { type StudentSummary, studentAt } from "../../../analysis/students/student-table.ts";
import { NAMED_BANDS } from "../../../analysis/targets/rules.ts";
import { DOMAINS } from "../../../standards/test-definition.ts";
import type { Roster } from "../../state/roster.ts";
import { shortChance } from "../../wording/chances.ts";
import { fieldsIn, shown } from "../../wording/fields.ts";
import { shownId, shownName } from "../../wording/names.ts";
import { hasForecast, schoolName, yearWords } from "../../wording/students.ts";
import { ChanceBar } from "./chance-bar.tsx";
import { type ClassScale, classScaleOf, PictureKey, PictureLine, ScaleLabels } from "./class-picture.tsx";
import { StudentLink } from "./student-link.tsx";

interface Column {
  /** Its class in the style sheet. */
  name: string;
  heading: string;
  sortsBy?: SortKey;
  /** It is about next spring, which only a current student with a test has. */
  isAhead?: true;
  /** It stays empty until the forecasts are made. */
  waits?: boolean;
  notes?: Note["beside"];
  cell(student: StudentSummary): ComponentChildren;
}

/** In letters. After a longer name the year would break the line. */
const LONGEST_BESIDE_YEAR = 20;

const DOMAIN_HEADINGS = { listening: "Listen", speaking: "Speak", reading: "Read", writing: "Write" };

function Chance({ of }: { of: number | null | undefined }): VNode | null {
  return typeof of !== "number" ? null : (
    <>
      <ChanceBar chance={of} /> <span class="chance">{shortChance(of)}</span>
    </>
  );
}

function Marks({ notes }: { notes: Note[] }): VNode {
  return (
    <>
      {notes.map(
        ({ mark, brief }) =>
          mark && (
            <span key={mark} class="mark">
              <span aria-hidden="true">{mark}</span>
              <span class="visually-hidden"> {brief}.</span>
            </span>
          ),
      )}
    </>
  );
}

function resultColumn(report: Report): Column {
  const fields = fieldsIn(report);
  const column = { name: "level", notes: "level" } as const;
  if (fields.status)
    return {
      ...column,
      heading: fields.level ? "Level" : "Status",
      sortsBy: "status",
      cell: (student) => (
        <>
          {student.rating !== null && <strong>{student.rating} </strong>}
          {shown(fields.status, student)}
        </>
      ),
    };
  if (!report.test.hasLevels)
    return {
      ...column,
      heading: "Score",
      sortsBy: "score",
      cell: (student) => <strong>{shown(fields.score, student)}</strong>,
    };
  return {
    ...column,
    heading: "Level",
    sortsBy: "level",
    cell: (student) => <strong>{shown(fields.level, student)}</strong>,
  };
}

function targetColumn(report: Report): Column | false {
  const fields = fieldsIn(report);
  const { targets } = report.students;
  const column = { name: "target", isAhead: true, notes: "target" } as const;
  if (!targets)
    return (
      !!fields.points_needed?.heading && {
        ...column,
        heading: "Points needed",
        sortsBy: "points",
        cell: (student) => shown(fields.points_needed, student),
      }
    );
  return {
    ...column,
    heading: targets.chance ? "Target, and chance" : "Target",
    sortsBy: targets.chance ? "targetChance" : "target",
    cell(student) {
      const { level = null, score = null, chance } = student.target ?? {};
      return (
        <>
          <strong class={targets.names && score === null ? "named" : undefined}>
            {shown(level === null ? fields.target_score : fields.target_level, student)}
            <Marks notes={notesOn(student, report).filter(({ beside }) => beside === "target")} />
          </strong>{" "}
          <Chance of={chance} />
        </>
      );
    },
  };
}

const EXIT_CHECK: Column = {
  name: "check",
  heading: "Exit check",
  sortsBy: "exitCheck",
  cell: ({ exitCheck }) =>
    exitCheck?.verdict === "met_everything" ? <strong>{exitCheck.words}</strong> : exitCheck?.words,
};

function columnsOf(
  report: Report,
  scale: ClassScale | null,
  students: StudentSummary[],
  isExitCheck: boolean,
): Column[] {
  const fields = fieldsIn(report);
  const domains = DOMAINS.filter((domain) =>
    report.students.measures[domain]?.level.some((level) => level > 0),
  );
  const columns: (Column | false | null | undefined)[] = [
    { name: "grade", heading: "Grade", sortsBy: "grade", cell: (student) => shown(fields.grade, student) },
    resultColumn(report),
    fields.coming_level &&
      students.some(({ comingReset }) => comingReset) && {
        name: "restated",
        heading: "New level",
        cell: (student) => student.comingReset && shown(fields.coming_level, student),
      },
    scale && {
      name: "picture",
      heading: scale.title,
      // Such a picture follows the domain to work on.
      waits: !report.students.measures.score && !report.test.rating,
      cell: ({ picture }) => <PictureLine scale={scale} picture={picture} />,
    },
    ...domains.map(
      (domain): Column => ({
        name: "domain",
        heading: DOMAIN_HEADINGS[domain],
        cell: (student) => (
          <span class={student.toWorkOn === domain ? "to-work-on" : undefined}>
            {student.tests > 0 ? (
              shown(fields[`${domain}_level`], student)
            ) : (
              <span class="aside">{shown(fields[`other_${domain}_level`], student)}</span>
            )}
            {student.toWorkOn === domain && <span class="visually-hidden"> (to work on)</span>}
          </span>
        ),
      }),
    ),
    domains.length === 0 &&
      fields.in_the_way && {
        name: "work",
        heading: "To work on",
        waits: true,
        isAhead: true,
        cell: (student) => shown(fields.in_the_way, student),
      },
    targetColumn(report),
    fields.exit_by_1 && {
      name: "exit",
      heading: "Exit in spring",
      sortsBy: "chance",
      waits: true,
      isAhead: true,
      notes: "exit",
      cell: (student) =>
        hasForecast(student) ? (
          <Chance of={student.forecast.years[0].exitBy.estimate} />
        ) : (
          <span class="aside">No forecast</span>
        ),
    },
    fields.likely_by && {
      name: "likely",
      heading: "Likely to exit by",
      sortsBy: "likely",
      waits: true,
      isAhead: true,
      cell: (student) => shown(fields.likely_by, student),
    },
  ];
  const shownColumns = columns.filter((column) => !!column);
  // A meeting about exit looks at this spring's results, and not ahead.
  return isExitCheck ? [...shownColumns.filter(({ isAhead }) => !isAhead), EXIT_CHECK] : shownColumns;
}

function Heading({
  column,
  roster,
  children,
}: {
  column: Omit<Column, "cell">;
  roster?: Roster;
  children?: ComponentChildren;
}): VNode {
  const { name, heading, sortsBy } = column;
  const sort = roster?.sort.value;
  const direction = sort?.descending ? "descending" : "ascending";
  return (
    <th scope="col" class={`of-${name}`} aria-sort={sortsBy && sort?.key === sortsBy ? direction : undefined}>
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
