// The columns of the class's table, and what each says of one child.

import type { ComponentChildren, VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { type Note, notesOn } from "../../../analysis/students/notes.ts";
import type { SortKey } from "../../../analysis/students/student-order.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { NAMED_BANDS } from "../../../analysis/targets/rules.ts";
import { capitalised } from "../../../base/wording.ts";
import { DOMAINS } from "../../../standards/test-definition.ts";
import { shortChance } from "../../wording/chances.ts";
import { fieldsIn, shown } from "../../wording/fields.ts";
import { NONE } from "../../wording/numbers.ts";
import { hasForecast } from "../../wording/students.ts";
import { ChanceBar } from "./chance-bar.tsx";
import { type ClassScale, PictureLine } from "./class-picture.tsx";

export interface Column {
  /** Its class in the style sheet. */
  name: string;
  heading: string;
  /** A few words of the legend, which stand above the heading where there is room. */
  hint?: string | false;
  sortsBy?: SortKey;
  /** It is about next spring, which only a current student with a test has. */
  isAhead?: true;
  /** It stays empty until the forecasts are made. */
  waits?: boolean;
  notes?: Note["beside"];
  cell(student: StudentSummary): ComponentChildren;
}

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

/** The level, or without levels the score, and any status. */
function resultColumn(report: Report): Column {
  const fields = fieldsIn(report);
  const figure = (["level", "score"] as const).find((key) => fields[key]?.heading);
  return {
    name: "level",
    notes: "level",
    heading: capitalised(figure ?? "status"),
    sortsBy: figure ?? "level",
    cell(student) {
      const [number, status] = [
        shown(figure && fields[figure], student),
        fields.status && shown(fields.status, student),
      ];
      return number === NONE && status ? (
        status
      ) : (
        <>
          <strong>{number}</strong>
          {status && ` ${status}`}
        </>
      );
    },
  };
}

function targetHint(students: StudentSummary[]): string | false {
  const levels = students.map(({ target }) => target?.level);
  const band = Object.keys(NAMED_BANDS).findLast((name) => /^P\d/.test(name) && levels.includes(name));
  const isAhead = ({ target, measures: { score } }: StudentSummary): boolean =>
    typeof target?.level === "number" && target.level < (score?.comingLevel ?? score?.level ?? 0);
  return band
    ? `${band} is ${NAMED_BANDS[band].takes}`
    : students.some(isAhead) && "Some are already past their target";
}

function targetColumn(report: Report, students: StudentSummary[]): Column | false {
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
    hint: targetHint(students),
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

export const EXIT_CHECK: Column = {
  name: "check",
  heading: "Exit check",
  sortsBy: "exitCheck",
  cell: ({ exitCheck }) =>
    exitCheck?.verdict === "met_everything" ? <strong>{exitCheck.words}</strong> : exitCheck?.words,
};

export function columnsOf(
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
    {
      name: "grade",
      heading: "Grade",
      hint: !report.students.hasRoster && "Tested in",
      sortsBy: "grade",
      cell: (student) => shown(fields.grade, student),
    },
    resultColumn(report),
    fields.coming_level &&
      students.some(({ comingReset }) => comingReset) && {
        name: "restated",
        heading: "New level",
        hint: "Same test",
        cell: (student) => student.comingReset && shown(fields.coming_level, student),
      },
    scale && {
      name: "picture",
      heading: scale.title,
      waits: report.students.pictures.followsDomainToWorkOn,
      cell: ({ picture }) => <PictureLine scale={scale} picture={picture} />,
    },
    ...domains.map(
      (domain): Column => ({
        name: "domain",
        heading: DOMAIN_HEADINGS[domain],
        hint: domain === domains[0] && "Boxed: the one to work on",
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
    targetColumn(report, students),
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
