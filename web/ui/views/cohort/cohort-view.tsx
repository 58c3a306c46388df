import type { VNode } from "preact";
import { expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { TimeToExit } from "../../../analysis/planning/cohort-summary.ts";
import type { StudentTable } from "../../../analysis/students/student-table.ts";
import { tally } from "../../../base/typed-arrays.ts";
import { countOf, listed } from "../../../base/wording.ts";
import { enrolledStudents, STANDINGS } from "../../../cohort/enrollment.ts";
import { Card } from "../../parts/card.tsx";
import { type Figure, Figures } from "../../parts/figures.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import type { Results } from "../../state/results.ts";
import { count, span } from "../../wording/numbers.ts";
import { plannedSpringName } from "../../wording/students.ts";
import { ClassOnlyNotice } from "../model/model-notice.tsx";
import { springOf } from "../planning/school-totals.ts";
import { AwaitingNotice } from "../students/standing-notices.tsx";
import { ExitsByGrade } from "./exits-by-grade.tsx";
import { ExpectedExitsCard } from "./expected-exits.tsx";
import { RuleComparisonCard } from "./rule-comparison.tsx";
import { ScoresByGrade } from "./scores-by-grade.tsx";
import { StillClassified } from "./still-classified.tsx";
import { WhatIfLevelCard } from "./what-if-level.tsx";

function medianFigure({ from, medianYears, stillClassified }: TimeToExit): Figure {
  const followed = stillClassified.at(-1)?.years ?? 0;
  return {
    label: from === "entry" ? "Median time to exit" : "Median time from first test to exit",
    value: medianYears === null ? `Over ${countOf(followed, "year")}` : countOf(medianYears, "year"),
    detail: medianYears === null ? "Fewer than half had exited by then" : "Half have exited by then",
  };
}

function othersSentence({ standing }: StudentTable): string {
  const inStanding = tally(standing, STANDINGS.length);
  const { exited, metRule, metRuleEarlier, graduated, left } = Object.fromEntries(
    STANDINGS.map((name, at) => [name, inStanding[at]]),
  );
  const others = Object.entries({ exited, "met the exit rule": metRule + metRuleEarlier, graduated, left })
    .filter(([, students]) => students > 0)
    .map(([what, students]) => `${count(students)} who ${what}`);
  return others.length > 0 ? `Besides ${listed(others)}` : "Everyone in the files";
}

export function CohortView({ results }: { results: Results }): VNode {
  const { report, scale } = results;
  const { students } = report;
  const total = expectedExitsIn(
    report.expectedExits,
    ({ school, grade }) => school === null && grade === null,
  ).at(0);
  const next = total && springOf(total, 1);
  const timeToExit = report.timeToExit?.stillClassified.length ? report.timeToExit : null;
  return (
    <>
      <ViewHeading title="Cohort">All the students in the file, taken together.</ViewHeading>
      <AwaitingNotice report={report} />
      <ClassOnlyNotice report={report} />
      <div class="card">
        <Figures
          figures={[
            {
              label: "Current English learners",
              value: count(enrolledStudents(students).length + students.entries - students.count),
              detail: othersSentence(students),
            },
            next !== undefined && {
              label: `Expected to exit ${report.awaiting ? `in ${plannedSpringName(report.lastYear, 1)}` : "next spring"}`,
              value: `About ${count(next.exits.estimate)}`,
              detail: `Range ${span(next.exits, count)}, of ${count(next.students)} with a forecast`,
            },
            timeToExit !== null && medianFigure(timeToExit),
          ]}
        />
      </div>
      <ScoresByGrade grades={report.grades} scale={scale} />
      <ExitsByGrade grades={report.grades} />
      {timeToExit ? (
        <StillClassified timeToExit={timeToExit} />
      ) : (
        <Card title="How long until exit">
          <p>The file has too few students or past exits to measure this.</p>
        </Card>
      )}
      <ExpectedExitsCard groups={report.expectedExits} whyNone={report.noForecasts} />
      {report.hasDomains && <RuleComparisonCard results={results} />}
      {!report.hasDomains &&
        report.fit &&
        report.lastYear !== null &&
        (report.test.rule ?? report.whatIf) && <WhatIfLevelCard results={results} />}
    </>
  );
}
