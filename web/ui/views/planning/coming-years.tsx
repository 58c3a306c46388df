import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { ExpectedExits } from "../../../analysis/forecast/results.ts";
import { leftOutOfPlan, leftOutSentence } from "../../../analysis/planning/left-out.ts";
import type { Report } from "../../../analysis/planning/results.ts";
import { countOf } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Figures } from "../../parts/figures.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { Select } from "../../parts/select.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { count, NONE, span } from "../../wording/numbers.ts";
import { plannedSpringName } from "../../wording/students.ts";
import { Expected } from "./expected.tsx";
import { gradeColumn } from "./grades.tsx";
import { springOf, useSchoolTotals } from "./school-totals.ts";

const TITLE = "Exits in the next three springs";
const SCHOOLS_PER_PAGE = 15;
const SPRINGS_SHOWN = 3;

function LeftOut({ report, school }: { report: Report; school: string | null }): VNode | null {
  const leftOut = useMemo(() => leftOutOfPlan(report, school), [report, school]);
  const sentence = leftOutSentence(leftOut);
  if (!sentence) return null;
  return (
    <Disclosure label={`${sentence} See why`}>
      <Sentences
        items={leftOut.reasons.map(([reason, students]) => `${countOf(students, "student")}: ${reason}`)}
      />
    </Disclosure>
  );
}

export function ComingYears({ report, school }: { report: Report; school: string | null }): VNode {
  const [by, setBy] = useState("grade");
  const schools = useSchoolTotals(school === null ? report.expectedExits : null);
  const grades = expectedExitsIn(report.expectedExits, (place) => place.school === school);
  const total = grades.at(-1);
  if (!total) {
    return (
      <Card title={TITLE}>
        <p>{report.noForecasts ?? "No current student here has a forecast."}</p>
      </Card>
    );
  }
  const springs = total.springs.slice(0, SPRINGS_SHOWN);
  const counts: Column<ExpectedExits>[] = [
    { heading: "With a forecast", cell: ({ students }) => count(students) },
    ...springs.flatMap(({ yearsAhead }): Column<ExpectedExits>[] => [
      {
        heading: `Exit in ${plannedSpringName(report.lastYear, yearsAhead)}`,
        cell: (group) => <Expected range={springOf(group, yearsAhead)?.exits} />,
      },
      {
        heading: `Remain after ${plannedSpringName(report.lastYear, yearsAhead)}`,
        cell: (group) => <Expected range={springOf(group, yearsAhead)?.remaining} />,
      },
    ]),
  ];
  return (
    <Card title={TITLE}>
      <Figures
        figures={springs.map(({ yearsAhead, students, exits, remaining }) => ({
          label: `Exits in ${plannedSpringName(report.lastYear, yearsAhead)}`,
          value: `About ${count(exits.estimate)}`,
          detail: `Range ${span(exits, count)}. About ${count(remaining.estimate)} remain, of the ${count(students)} ${yearsAhead > 0 ? "whose forecast reaches this far" : "who await that spring's results"}.`,
        }))}
      />
      <LeftOut report={report} school={school} />
      {schools.length > 1 && (
        <div class="toolbar">
          <Select
            label="List by"
            value={by}
            choices={[
              ["grade", "Grade"],
              ["school", "School"],
            ]}
            onChange={setBy}
          />
        </div>
      )}
      {by === "grade" ? (
        <DataTable<ExpectedExits>
          caption="Expected exits and remaining students by grade"
          rows={grades}
          columns={[gradeColumn("Latest grade"), ...counts]}
        />
      ) : (
        <SchoolTable<ExpectedExits>
          caption="Expected exits and remaining students by school"
          rows={schools}
          perPage={SCHOOLS_PER_PAGE}
          columns={[{ heading: "Latest school", cell: (group) => group.school }, ...counts]}
        />
      )}
      <p class="quiet">
        These are today's students, if they stay enrolled. Students drop out of the counts ({NONE}) once they
        pass the last grade that can be forecast. A range is meant to hold 8 times in 10.
        {springs[0].yearsAhead < 1 &&
          ` Spring ${report.lastYear} counts only the students who await its results, and their latest grade is that of the test before.`}
      </p>
    </Card>
  );
}
