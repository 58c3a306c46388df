import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { StudentDetail, StudentSummary } from "../../../analysis/results.ts";
import { Card } from "../../parts/card.tsx";
import { EXIT_LEVEL } from "../../parts/levels.tsx";
import { Pager } from "../../parts/pager.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { reportFailure } from "../../state/failure.ts";
import type { Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { scoreTitle } from "../../wording/scale.ts";

import { hasForecast, schoolName, springName, whyNoForecast } from "../../wording/students.ts";
import { ChanceChart } from "./chance-chart.tsx";
import { DomainCharts } from "./domain-charts.tsx";
import { InTheWay } from "./in-the-way.tsx";
import { Outlook } from "./outlook.tsx";
import { ProfileCard } from "./profile-card.tsx";
import { StudentTables } from "./student-tables.tsx";
import { TrajectoryChart, trackOf } from "./trajectory-chart.tsx";

interface StudentProps {
  results: Results;
  index: number;
}

/** Null until this very student's detail is in, so that one child's chart never sits under another's name. */
function useDetail({ results, index }: StudentProps): StudentDetail | null {
  const [detail, setDetail] = useState<StudentDetail | null>(null);
  useEffect(() => {
    results.worker.service.student(index).then(setDetail, reportFailure);
  }, [results, index]);
  return detail?.summary.id === results.report.students[index].id ? detail : null;
}

function particulars(student: StudentSummary): string {
  const facts = [
    student.name && `ID ${student.id}`,
    schoolName(student.school),
    `Latest test in ${springName(student)}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

export function StudentView({ results, index }: StudentProps): VNode {
  const { report, roster, scale } = results;
  const student = report.students[index];
  const detail = useDetail({ results, index });

  const listed = roster.matches.value;
  const position = listed.indexOf(index);
  return (
    <>
      <div class="spread">
        <button type="button" class="link" onClick={() => goTo({ view: "students" })}>
          <span aria-hidden="true">← </span>Back to students
        </button>
        {position >= 0 && (
          <Pager
            of="students"
            page={position}
            pages={listed.length}
            onChange={(next) => goTo({ view: "student", index: listed[next] })}
          />
        )}
      </div>
      <ViewHeading subject={index} title={student.name || `Student ${student.id}`}>
        {particulars(student)}
      </ViewHeading>
      {hasForecast(student) ? (
        <Outlook key={index} forecast={student.forecast} tests={student.tests} />
      ) : (
        <Card title={student.standing === "exited" ? "Exited" : "No forecast"}>
          <p>{whyNoForecast(student, report.noForecasts)}</p>
        </Card>
      )}
      {student.forecast && (
        <InTheWay forecast={student.forecast} level={report.composite?.minimumLevel ?? EXIT_LEVEL} />
      )}
      {detail && (
        <Card title={hasForecast(student) ? "Scores so far, and what may come" : "Scores"}>
          {report.hasDomains ? (
            <>
              <p class="quiet">
                Scores are drawn as points above or below level 4, because the scale differs from grade to
                grade. The stripes are the five levels, numbered on the right.
              </p>
              <DomainCharts
                points={detail.points}
                inTheWay={student.forecast?.inTheWay ?? null}
                scale={scale}
              />
            </>
          ) : (
            report.scoreNames.map((name, score) => (
              <TrajectoryChart
                key={name}
                track={trackOf(detail.points, score)}
                title={scoreTitle(name)}
                scale={scale}
              />
            ))
          )}
          {hasForecast(student) && <ChanceChart points={detail.points} years={student.forecast.years} />}
        </Card>
      )}
      {student.profile && (
        <ProfileCard
          profile={student.profile}
          spring={springName(student)}
          chances={detail?.points.findLast(({ future }) => !future)?.chances ?? null}
        />
      )}
      {detail && <StudentTables detail={detail} scoreNames={report.scoreNames} scale={scale} />}
    </>
  );
}
