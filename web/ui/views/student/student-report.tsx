import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { domainToWorkOn } from "../../../analysis/students/domain-to-work-on.ts";
import type { StudentDetail } from "../../../analysis/students/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { LAST_GRADE } from "../../../cohort/cohort.ts";
import { isEnrolled, STANDING_NAMES, type Standing } from "../../../cohort/enrollment.ts";
import { Card } from "../../parts/card.tsx";
import { EXIT_LEVEL } from "../../parts/levels.tsx";
import { estimatedScore, score } from "../../wording/numbers.ts";
import { type ScaleWording, scoreTitle } from "../../wording/scale.ts";
import { hasForecast, offCalendarSentence, springName, whyNoForecast } from "../../wording/students.ts";
import { ChanceChart } from "./chance-chart.tsx";
import { DomainCharts } from "./domain-charts.tsx";
import { InTheWay } from "./in-the-way.tsx";
import { LevelsCard } from "./levels-card.tsx";
import { Outlook } from "./outlook.tsx";
import { ProfileCard } from "./profile-card.tsx";
import { StudentTables } from "./student-tables.tsx";
import { TargetCard } from "./target-card.tsx";
import { TrajectoryChart, trackOf } from "./trajectory-chart.tsx";

interface StudentReportProps {
  report: Report;
  student: StudentSummary;
  /** Null while it is on its way. */
  detail: StudentDetail | null;
  scale: ScaleWording;
  /** The scores were typed in, so nothing is known of an actual exit. */
  typed?: boolean;
}

const WHY_NONE_TYPED: Partial<Record<Standing, string>> = {
  metRule: "This test already meets the exit rule.",
  graduated: `Grade ${LAST_GRADE} is the last one.`,
};

function ScoresCard({
  report,
  detail,
  scale,
}: Pick<StudentReportProps, "report" | "scale"> & { detail: StudentDetail }): VNode {
  const { summary: student, points } = detail;
  return (
    <Card title={hasForecast(student) ? "Scores so far, and what may come" : "Scores"}>
      {report.hasDomains ? (
        <>
          <p class="quiet">
            Scores are drawn as points above or below level 4, because the scale differs from grade to grade.
            The stripes are the five levels, numbered on the right.
          </p>
          <DomainCharts
            points={points}
            inTheWay={hasForecast(student) ? domainToWorkOn(student) : null}
            scale={scale}
          />
        </>
      ) : (
        report.scoreNames.map((name, index) => (
          <TrajectoryChart key={name} track={trackOf(points, index)} title={scoreTitle(name)} scale={scale} />
        ))
      )}
      {hasForecast(student) && <ChanceChart points={points} years={student.forecast.years} />}
    </Card>
  );
}

function cutSentence({ score: own, cut }: { score: number | null; cut: number | null }): string | null {
  if (own === null || cut === null) return null;
  const verdict = own >= cut ? "reaches" : `is ${estimatedScore(cut - own, false)} short of`;
  return `The latest score, ${score(own)}, ${verdict} the cut score of ${estimatedScore(cut, false)}.`;
}

/** Everything about one student, below their name. */
export function StudentReport({ report, student, detail, scale, typed }: StudentReportProps): VNode {
  const latest = detail?.points.findLast(({ future }) => !future);
  const hasLevelsCard = report.test.hasLevels || report.test.parts.length > 0;
  const againstCut = latest && !report.hasDomains && !hasLevelsCard && cutSentence(latest.scores[0]);
  const offCalendar = offCalendarSentence(student, report.lastYear);
  const profile = student.profile ? (
    <ProfileCard
      test={report.test}
      profile={student.profile}
      spring={springName(student)}
      changes={student.levelChanges}
      chances={latest?.chances ?? null}
    />
  ) : (
    hasLevelsCard && <LevelsCard test={report.test} student={student} />
  );
  return (
    <>
      {offCalendar && <p class="notice">{offCalendar}</p>}
      {typed ? profile : <TargetCard report={report} student={student} />}
      {hasForecast(student) ? (
        <Outlook key={student} forecast={student.forecast} tests={student.tests} />
      ) : (
        <Card
          title={typed || isEnrolled(student.standing) ? "No forecast" : STANDING_NAMES[student.standing]}
        >
          <p>{(typed && WHY_NONE_TYPED[student.standing]) || whyNoForecast(student, report.noForecasts)}</p>
        </Card>
      )}
      {againstCut && <p class="notice">{againstCut}</p>}
      {!typed && profile}
      {report.hasDomains && student.forecast && (
        <InTheWay student={student} level={report.composite?.minimumLevel ?? EXIT_LEVEL} />
      )}
      {detail && (!typed || detail.points.length > 1) && (
        <>
          <ScoresCard report={report} detail={detail} scale={scale} />
          <StudentTables test={report.test} detail={detail} scoreNames={report.scoreNames} scale={scale} />
        </>
      )}
    </>
  );
}
