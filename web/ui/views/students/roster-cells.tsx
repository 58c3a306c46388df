// What each column of the list shows of a student, on screen and on paper.
import type { ComponentChildren, VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { domainToWorkOn } from "../../../analysis/students/domain-to-work-on.ts";
import { type ListColumn, likelySpring, standingWords } from "../../../analysis/students/screen-list.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { isEnrolled } from "../../../cohort/enrollment.ts";
import { Levels } from "../../parts/levels.tsx";
import { chance } from "../../wording/chances.ts";
import { shownLevel } from "../../wording/levels.ts";
import { NONE, score } from "../../wording/numbers.ts";
import { capitalised, hasForecast } from "../../wording/students.ts";
import { hasTarget, targetLevel } from "../../wording/targets.ts";

type Detail = string | false | null | undefined;

function WithDetails({ details, children }: { details: Detail[]; children: ComponentChildren }): VNode {
  return (
    <span>
      {children}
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

/** Of a student who missed last spring's test. */
const testedIn = ({ year, standing }: StudentSummary, { lastYear }: Report): Detail =>
  standing === "current" && year !== lastYear && `In ${year}`;

const SHORT_BANDS: Record<string, string> = {
  P1: "One at 3",
  P2: "All at 2, one at 3",
  P3: "All at 3",
  Proficient: "All at 4",
};

const CELLS: Record<
  Exclude<ListColumn, "name">,
  (student: StudentSummary, report: Report) => ComponentChildren
> = {
  teacher: ({ teacher }) => teacher ?? NONE,
  school: ({ school }) => school ?? NONE,
  grade: ({ gradeNow }) => (gradeNow === null ? NONE : gradeLabel(gradeNow)),
  score: (student, report) => (
    <WithDetails details={[testedIn(student, report)]}>{score(student.score)}</WithDetails>
  ),
  level(student, report) {
    const { level = null, change = null } = student.results?.overall ?? {};
    const shown = (value: number) => shownLevel(report.test, "score", value);
    const details = [
      student.score !== null && `Score ${score(student.score)}`,
      testedIn(student, report),
      student.results?.isForStaff && isEnrolled(student.standing) && "Staff may exit",
    ];
    return (
      <WithDetails details={details}>
        <strong>{level === null ? NONE : shown(level)}</strong>
        {!!change && <span class="quiet">{` (${change > 0 ? "+" : "−"}${shown(Math.abs(change))})`}</span>}
      </WithDetails>
    );
  },
  status: (student, report) =>
    student.profile && (
      <WithDetails details={[student.profile.status, testedIn(student, report)]}>
        <Levels profile={student.profile} />
      </WithDetails>
    ),
  points: ({ results }) => score(results?.overall.pointsNeeded ?? null),
  target(student, report) {
    const { target } = student;
    if (!target || !hasTarget(student)) return NONE;
    return (
      <WithDetails
        details={[target.score === null ? SHORT_BANDS[String(target.level)] : `Score ${score(target.score)}`]}
      >
        <strong>{targetLevel(report, target)}</strong>
        {target.metLast !== null && !report.students.targets?.chance && (
          <span class="quiet id">{lastYears(target.metLast)}</span>
        )}
      </WithDetails>
    );
  },
  targetChance: ({ target }) => (
    <WithDetails details={[typeof target?.metLast === "boolean" && lastYears(target.metLast)]}>
      {typeof target?.chance === "number" ? chance(target.chance) : NONE}
    </WithDetails>
  ),
  furthest(student, { test }) {
    const domain = domainToWorkOn(student);
    const level = domain && student.results?.parts[domain]?.level;
    return (
      <WithDetails details={[domain && !!level && `Level ${shownLevel(test, domain, level)}`]}>
        {capitalised(domain ?? NONE)}
      </WithDetails>
    );
  },
  chance(student, { students }) {
    if (!hasForecast(student)) return <span class="quiet">No forecast</span>;
    const [{ exitBy, year }] = student.forecast.years;
    const awaited = student.standing === "awaiting" ? ", awaiting results" : "";
    return (
      <WithDetails details={[year !== students.comingYear && `In spring ${year}${awaited}`]}>
        {chance(exitBy.estimate)}
      </WithDetails>
    );
  },
  likely: (student) => (hasForecast(student) ? likelySpring(student.forecast) : NONE),
};

function lastYears(wasMet: boolean): string {
  return wasMet ? "Last year: met" : "Last year: not met";
}

const OF_ANYONE: ListColumn[] = ["teacher", "school", "grade"];
const OF_THE_TESTED: ListColumn[] = [...OF_ANYONE, "score", "level", "status"];

interface RowCellsProps {
  report: Report;
  columns: [column: keyof typeof CELLS, heading: string][];
  student: StudentSummary;
  entry: number;
}

/** For a student who has nothing to look ahead to here, one cell says why in place of the rest. */
export function RowCells({ report, columns, student, entry }: RowCellsProps): VNode {
  const words = standingWords(report, student, entry);
  const known = student.tests === 0 ? OF_ANYONE : OF_THE_TESTED;
  const filled = words ? columns.filter(([column]) => known.includes(column)) : columns;
  const rest = columns.length - filled.length;
  return (
    <>
      {filled.map(([column, heading], at) => (
        <td key={column} class={`of-${column}`} data-heading={heading}>
          {CELLS[column](student, report)}
          {words && rest === 0 && at === filled.length - 1 && <span class="quiet id">{words}</span>}
        </td>
      ))}
      {rest > 0 && (
        <td colSpan={rest} class="quiet standing">
          {words}
        </td>
      )}
    </>
  );
}
