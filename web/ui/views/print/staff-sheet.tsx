import type { VNode } from "preact";
import { ENGLISH } from "../../../analysis/families/phrases.ts";
import { resultWords } from "../../../analysis/students/other-tests.ts";
import { Drawing } from "../../charts/plot.tsx";
import { WhatIfNotice } from "../../parts/what-if-notice.tsx";
import { particulars, shownTitle } from "../../wording/names.ts";
import type { ScaleWording } from "../../wording/scale.ts";
import { hasForecast } from "../../wording/students.ts";
import { hasTarget, targetRuleSentence } from "../../wording/targets.ts";
import { ChanceKey, chanceChartOf } from "../student/chance-chart.tsx";
import { OtherTests } from "../student/other-tests.tsx";
import { StudentFacts } from "../student/student-facts.tsx";
import { MeasuresTable } from "../student/student-numbers.tsx";
import {
  firstChartOf,
  hasScores,
  TrackKey,
  trackOf,
  trajectoryChartOf,
} from "../student/trajectory-chart.tsx";
import type { SheetProps } from "./sheet.ts";

// Fixed, because a chart is not measured again for the printer.
const CHART = { width: 420, height: 320 };

/** The student's page, on one side of a sheet. */
export function StaffSheet({ report, detail, index, scale }: SheetProps & { scale: ScaleWording }): VNode {
  const student = detail.summary;
  const drawn = firstChartOf(report, student);
  const chart = {
    track: trackOf(detail.points, drawn),
    name: report.scoreNames[drawn],
    scale,
    target: student.target?.score,
  };
  return (
    <article class="sheet">
      {report.simulated && <p class="source example">{ENGLISH.simulated}</p>}
      <WhatIfNotice report={report} />
      <div class="sheet-heading">
        <h2>{shownTitle(student, index)}</h2>
        <p>{particulars(student)}</p>
      </div>
      <StudentFacts report={report} student={student} />
      <div class="sheet-charts">
        {hasScores(chart.track) && (
          <div class="plot">
            <Drawing {...CHART} {...trajectoryChartOf(chart)} />
            <TrackKey {...chart} />
          </div>
        )}
        {hasForecast(student) && (
          <div class="plot">
            <Drawing {...CHART} {...chanceChartOf(student.forecast.years)} />
            <ChanceKey />
          </div>
        )}
      </div>
      {Object.keys(student.measures).length > 1 && <MeasuresTable report={report} student={student} />}
      {/* Beside the charts, a table of many years would not fit on the sheet. */}
      {student.tests === 0 ? (
        <OtherTests student={student} />
      ) : (
        student.otherResults.length > 0 && (
          <p class="sheet-footing">{student.otherResults.map(resultWords).join(". ")}.</p>
        )
      )}
      <p class="sheet-footing">
        {report.test.rule &&
          student.otherResults.at(-1)?.kind !== "alternate" &&
          `Exit takes ${report.test.rule}. `}
        {hasTarget(student) && targetRuleSentence(report)} {hasForecast(student) && report.basis} Exitcast
        does not decide reclassification. A forecast describes students with similar scores who stay enrolled;
        it is not a limit on any child.
      </p>
    </article>
  );
}
