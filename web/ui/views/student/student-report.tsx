import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Report } from "../../../analysis/planning/results.ts";
import type { StudentDetail } from "../../../analysis/students/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Segments } from "../../parts/segments.tsx";
import { type ScaleWording, scoreTitle } from "../../wording/scale.ts";
import { hasForecast } from "../../wording/students.ts";
import { ChanceChart } from "./chance-chart.tsx";
import { OtherTests } from "./other-tests.tsx";
import { StudentFacts } from "./student-facts.tsx";
import { StudentNumbers } from "./student-numbers.tsx";
import { firstChartOf, TrajectoryChart, trackOf } from "./trajectory-chart.tsx";

interface StudentReportProps {
  report: Report;
  student: StudentSummary;
  /** Null while it is on its way. */
  detail: StudentDetail | null;
  scale: ScaleWording;
  /** They go under the target. */
  children?: ComponentChildren;
}

/** Of several scores, it opens on the one to work on. */
function Charts({
  report,
  student,
  detail: { points },
  scale,
}: StudentReportProps & { detail: StudentDetail }): VNode {
  const { scoreNames } = report;
  const [chosen, setChosen] = useState(firstChartOf(report, student));
  return (
    <div class="card student-charts">
      <div class="stack">
        <TrajectoryChart
          track={trackOf(points, chosen)}
          name={scoreNames[chosen]}
          scale={scale}
          target={chosen === 0 ? student.target?.score : null}
        />
        {scoreNames.length > 1 && (
          <Segments
            legend="Draw"
            value={chosen}
            choices={scoreNames.map((name, at) => [at, scoreTitle(name)])}
            onChange={setChosen}
          />
        )}
      </div>
      {hasForecast(student) && <ChanceChart years={student.forecast.years} />}
    </div>
  );
}

/** Everything about one student, below their name. */
export function StudentReport({ report, student, detail, scale, children }: StudentReportProps): VNode {
  return (
    <>
      <StudentFacts report={report} student={student}>
        {children}
      </StudentFacts>
      {detail && detail.points.length > 0 && (
        <>
          <Charts key={student.id} report={report} student={student} detail={detail} scale={scale} />
          {hasForecast(student) && report.basis && <p class="quiet wide">{report.basis}</p>}
          <Disclosure label="All the numbers">
            <div class="card">
              <StudentNumbers report={report} detail={{ ...detail, summary: student }} scale={scale} />
            </div>
          </Disclosure>
        </>
      )}
      <OtherTests student={student} />
    </>
  );
}
