import type { VNode } from "preact";
import type { AboutTest, Report } from "../../../analysis/report/results.ts";
import type { SortKey } from "../../../analysis/report/student-order.ts";
import type { StudentSummary } from "../../../analysis/report/student-table.ts";
import { studentAt } from "../../../analysis/report/student-table.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { isEnrolled } from "../../../cohort/enrollment.ts";
import type { Column } from "../../parts/data-table.tsx";
import { DomainLevels, Levels } from "../../parts/levels.tsx";
import type { Results } from "../../state/results.ts";
import type { Roster } from "../../state/roster.ts";
import { chance } from "../../wording/chances.ts";
import { hasAllDomains, shownLevel } from "../../wording/levels.ts";
import { NONE, score } from "../../wording/numbers.ts";
import {
  capitalised,
  domainInTheWay,
  hasForecast,
  likelySpring,
  STANDING_NAMES,
} from "../../wording/students.ts";
import { StudentLink } from "./student-link.tsx";

type RosterColumn = Column<StudentSummary> & { sortKey?: SortKey };

function nextSpring(student: StudentSummary, lastYear: number | null): VNode {
  if (hasForecast(student)) {
    const [{ exitBy, year }] = student.forecast.years;
    return (
      <span>
        {chance(exitBy.estimate)}
        {student.year !== lastYear && (
          <span class="quiet id">
            In spring {year}
            {student.standing === "awaiting" && ", awaiting results"}
          </span>
        )}
      </span>
    );
  }
  const words = isEnrolled(student.standing) ? "No forecast" : STANDING_NAMES[student.standing];
  return <span class="quiet">{words}</span>;
}

function overallColumns({ test, students }: Report): RosterColumn[] {
  const { overall, parts } = students.results ?? {};
  const columns: (RosterColumn | false | undefined)[] = [
    test.hasLevels
      ? {
          heading: "Level",
          sortKey: "level",
          cell: (student) => <OverallLevel test={test} student={student} />,
        }
      : { heading: "Latest score", sortKey: "score", cell: (student) => score(student.score) },
    hasAllDomains(test) &&
      parts?.reading?.level.some((level) => level > 0) && {
        heading: "Domains (L S R W)",
        cell: ({ results }) => results && <DomainLevels test={test} parts={results.parts} />,
      },
    hasAllDomains(test) && {
      heading: "To work on",
      sortKey: "furthest",
      cell: (student) => capitalised((isEnrolled(student.standing) && domainInTheWay(student)) || NONE),
    },
    test.hasLevels &&
      overall?.pointsNeeded.some((points) => points >= 0) && {
        heading: "Points needed",
        sortKey: "points",
        cell: ({ results, standing }) =>
          isEnrolled(standing) ? score(results?.overall.pointsNeeded ?? null) : NONE,
      },
  ];
  return columns.filter((column) => !!column);
}

function OverallLevel({ test, student }: { test: AboutTest; student: StudentSummary }): VNode {
  const { level = null, change = null } = student.results?.overall ?? {};
  const details = [
    student.score !== null && `Score ${score(student.score)}`,
    student.results?.isForStaff && isEnrolled(student.standing) && "Staff may exit",
  ];
  return (
    <span class="overall-level">
      <strong>{level === null ? NONE : shownLevel(test, "score", level)}</strong>
      {change !== null && change !== 0 && (
        <span class="quiet">
          {" "}
          ({change > 0 ? "+" : "−"}
          {shownLevel(test, "score", Math.abs(change))})
        </span>
      )}
      {details.map(
        (detail) =>
          detail && (
            <span key={detail} class="quiet id">
              {detail}
            </span>
          ),
      )}
    </span>
  );
}

function columnsFor({ report, roster }: Results): RosterColumn[] {
  const results: RosterColumn[] = report.hasDomains
    ? [
        { heading: "Levels (L S R W)", cell: ({ profile }) => profile && <Levels profile={profile} /> },
        { heading: "Status", sortKey: "status", cell: ({ profile }) => profile?.status },
        {
          heading: "In the way",
          sortKey: "furthest",
          cell: (student) => capitalised(domainInTheWay(student) ?? NONE),
        },
      ]
    : overallColumns(report);
  const columns: (RosterColumn | false)[] = [
    roster.schools.length > 0 && {
      heading: "School",
      sortKey: "school",
      cell: ({ school }) => school ?? NONE,
    },
    { heading: "Grade", sortKey: "grade", cell: ({ grade }) => gradeLabel(grade) },
    ...results,
    {
      heading: "Chance of exit next spring",
      sortKey: "chance",
      cell: (student) => nextSpring(student, report.lastYear),
    },
    report.noForecasts === null && {
      heading: "Likely to exit by",
      sortKey: "likely",
      cell: (student) => (hasForecast(student) ? likelySpring(student.forecast) : NONE),
    },
  ];
  return columns.filter((column) => column !== false);
}

function Heading({
  roster,
  heading,
  sortKey,
}: {
  roster: Roster;
  heading: string;
  sortKey?: SortKey;
}): VNode {
  if (!sortKey) return <th scope="col">{heading}</th>;
  const { key, descending } = roster.sort.value;
  const direction = descending ? "descending" : "ascending";
  return (
    <th scope="col" aria-sort={key === sortKey ? direction : undefined}>
      <button type="button" class="sort" onClick={() => roster.sortBy(sortKey)}>
        {heading}
      </button>
    </th>
  );
}

export function RosterTable({ results, indices }: { results: Results; indices: number[] }): VNode {
  const { report, roster } = results;
  const columns = columnsFor(results);
  return (
    <table class="roster">
      <caption class="visually-hidden">Students. The column headings sort the table.</caption>
      <thead>
        <tr>
          <Heading roster={roster} heading="Student" sortKey="name" />
          {columns.map(({ heading, sortKey }) => (
            <Heading key={heading} roster={roster} heading={heading} sortKey={sortKey} />
          ))}
        </tr>
      </thead>
      <tbody>
        {indices.map((index) => {
          const student = studentAt(report.students, index);
          return (
            <tr key={index}>
              <th scope="row">
                <StudentLink student={student} index={index} />
              </th>
              {columns.map(({ heading, cell }) => (
                <td key={heading} data-heading={heading}>
                  {cell(student)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
