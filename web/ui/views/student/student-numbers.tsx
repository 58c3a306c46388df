// The tables behind a student's page.

import type { VNode } from "preact";
import type { ForecastYear, StudentForecast } from "../../../analysis/forecast/results.ts";
import type { Report } from "../../../analysis/planning/results.ts";
import type { LevelChances } from "../../../analysis/rules/results.ts";
import { measureTitle } from "../../../analysis/students/fields.ts";
import type { MeasureResult } from "../../../analysis/students/measure-results.ts";
import type { StudentDetail } from "../../../analysis/students/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { isEnrolled } from "../../../cohort/enrollment.ts";
import type { Range } from "../../../engine/values.ts";
import { levelText } from "../../../standards/ladders.ts";
import { DOMAINS, LAST_GRADE, PARTS, type ScoreName } from "../../../standards/test-definition.ts";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { chance, chanceRange } from "../../wording/chances.ts";
import { wordsFor } from "../../wording/kinds.ts";
import { NONE, score, signed, span } from "../../wording/numbers.ts";
import { type ScaleWording, scoreTitle } from "../../wording/scale.ts";
import {
  domainSentence,
  gradeName,
  hasForecast,
  STATE_WORDS,
  shortSpringName,
} from "../../wording/students.ts";
import { targetRuleSentence } from "../../wording/targets.ts";
import { type Track, trackOf } from "./trajectory-chart.tsx";

// A level or status that is less likely than this is not worth a mention.
const WORTH_MENTIONING = 0.075;

/** Without the columns that have nothing in them. */
function Table<Row>({
  caption,
  rows,
  columns,
}: {
  caption: string;
  rows: Row[];
  columns: (Column<Row> | false)[];
}): VNode {
  const filled = columns.filter((column) => column && rows.some((row) => column.cell(row) !== NONE));
  return <DataTable caption={caption} rows={rows} columns={filled} />;
}

const ifKnown = (value: number | null | undefined, word: (value: number) => string): string =>
  typeof value === "number" ? word(value) : NONE;

function likelyOnes(chances: [name: string, probability: number][]): string {
  return chances
    .filter(([, probability]) => probability >= WORTH_MENTIONING)
    .map(([name, probability]) => `${name} (${chance(probability)})`.replaceAll(" ", "\u00a0"))
    .join(" or ");
}

export function MeasuresTable({
  report,
  student,
  chances,
}: {
  report: Report;
  student: StudentSummary;
  chances?: LevelChances | null;
}): VNode {
  const rows = (["score", ...PARTS] as const).flatMap((of) =>
    student.measures[of] ? { of, ...student.measures[of] } : [],
  );
  const domainOf = (of: ScoreName) => DOMAINS.find((domain) => domain === of);
  const outlookOf = (of: ScoreName) => {
    const domain = domainOf(of);
    return domain && student.forecast?.domains?.[domain];
  };
  const level = (of: ScoreName, value: number | null | undefined) =>
    ifKnown(value, (own) => levelText(report.test, own, of));
  const isModeled = (of: ScoreName): boolean => report.scoreNames.includes(of);
  return (
    <Table<MeasureResult & { of: ScoreName }>
      caption="The latest test, and next spring"
      rows={rows}
      columns={[
        {
          heading: report.test.name || "Latest test",
          cell: ({ of }) => measureTitle(of) + (of === student.toWorkOn ? " (to work on)" : ""),
        },
        {
          heading: "Score",
          cell: (row) =>
            row.score === null && row.level === null ? STATE_WORDS[row.state] : score(row.score),
        },
        { heading: "Level", cell: (row) => level(row.of, row.level) },
        { heading: "Year before", cell: (row) => level(row.of, row.levelBefore) },
        {
          heading: "Could truly be",
          cell({ of }) {
            const domain = domainOf(of);
            const own = domain && chances?.levels[domain];
            return own ? likelyOnes(own.map((one, at) => [`${at + 1}`, one])) : NONE;
          },
        },
        isEnrolled(student.standing) && {
          heading: wordsFor(report.test).pointsHeading(rows[0]?.goalLevel ?? 4),
          cell: ({ of, pointsNeeded }) =>
            // Beside an overall score, the parts' cuts are estimates.
            ifKnown(pointsNeeded, (points) =>
              points === 0 ? "Reached" : `${isModeled(of) ? "" : "about "}${points}`,
            ),
        },
        {
          heading: student.comingReset ? "Expected new level" : "Expected level",
          cell: ({ of }) => level(of, outlookOf(of)?.expectedLevel),
        },
        {
          heading: "Expected change",
          cell: ({ of }) =>
            ifKnown(isModeled(of) ? outlookOf(of)?.expectedGain : null, (gain) => signed(Math.round(gain))),
        },
        { heading: "Meets the rule next spring", cell: ({ of }) => ifKnown(outlookOf(of)?.chance, chance) },
      ]}
    />
  );
}

function ChancesTable({ forecast: { years } }: { forecast: StudentForecast }): VNode {
  const differs = years.some(
    ({ meetsRuleBy, exitBy }) => meetsRuleBy !== null && chance(meetsRuleBy) !== chance(exitBy.estimate),
  );
  return (
    <Table<ForecastYear>
      caption="Chance of exit by spring"
      rows={years}
      columns={[
        { heading: "Spring", cell: shortSpringName },
        { heading: "Exit by then", cell: ({ exitBy }) => chance(exitBy.estimate) },
        { heading: "Range", cell: ({ exitBy }) => chanceRange(exitBy) },
        differs && {
          heading: "Meets the rule by then",
          cell: ({ meetsRuleBy }) => ifKnown(meetsRuleBy, chance),
        },
        { heading: "Exit in that grade", cell: ({ exitIn }) => chance(exitIn) },
        { heading: "In that grade, if not before", cell: ({ hazard }) => chance(hazard) },
      ]}
    />
  );
}

function ScoresTable({
  report,
  name,
  track,
  scale,
}: {
  report: Report;
  name: string;
  track: Track;
  scale: ScaleWording;
}): VNode {
  const estimate = (range: Range | null): string => ifKnown(range?.estimate, scale.estimated);
  const domain = DOMAINS.find((one) => one === name);
  return (
    <Table<Track[number]>
      caption={`${scoreTitle(name)} by spring`}
      rows={track}
      columns={[
        { heading: report.scoreNames.length > 1 ? scoreTitle(name) : "Spring", cell: shortSpringName },
        { heading: "Score", cell: ({ reported }) => (reported ? score(reported.score) : "To come") },
        {
          heading: "Level",
          cell: ({ reported }) =>
            ifKnown(reported?.level, (level) => levelText(report.test, level, domain ?? "score")),
        },
        domain
          ? {
              heading: scale.column,
              cell: (point) => score(point.reported?.score === null ? null : point.score),
            }
          : { heading: scale.cut, cell: ({ cut }) => score(cut) },
        { heading: "Student's path", cell: ({ fitted }) => estimate(fitted) },
        {
          heading: "Likely range",
          cell: ({ future, fitted }) => (future && fitted ? span(fitted, scale.estimated) : NONE),
        },
        { heading: "Average student", cell: ({ average }) => estimate(average) },
      ]}
    />
  );
}

export function StudentNumbers({
  report,
  detail,
  scale,
}: {
  report: Report;
  detail: StudentDetail;
  scale: ScaleWording;
}): VNode {
  const { summary: student, points } = detail;
  const chances = points.findLast(({ future }) => !future)?.chances;
  const forecast = hasForecast(student) ? student.forecast : null;
  const lastGrade = forecast?.years.at(-1)?.grade ?? LAST_GRADE;
  const sentences = [
    report.test.rule && `Exit takes ${report.test.rule}.`,
    student.target && targetRuleSentence(report),
    domainSentence(student),
    chances?.status &&
      `No test is exact. Allowing for this one's margin of error, the true status is ${likelyOnes(Object.entries(chances.status))}.`,
    forecast &&
      "Chances are rounded to the nearest 5, and assume that the student stays enrolled. A range is meant to hold 8 times in 10.",
    forecast?.stopReason &&
      lastGrade !== LAST_GRADE &&
      `The forecast stops at ${gradeName(lastGrade)}. ${forecast.stopReason}`,
    forecast && wordsFor(report.test).changeNote,
  ];
  return (
    <>
      <Sentences items={sentences.flatMap((sentence) => sentence || [])} />
      <MeasuresTable report={report} student={student} chances={chances} />
      {forecast && <ChancesTable forecast={forecast} />}
      {report.scoreNames.map((name, at) => (
        <ScoresTable key={name} report={report} name={name} track={trackOf(points, at)} scale={scale} />
      ))}
    </>
  );
}
