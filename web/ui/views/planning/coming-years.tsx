import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { ExpectedExits } from "../../../analysis/forecast/results.ts";
import type { Report } from "../../../analysis/report/results.ts";
import type { Range } from "../../../engine/values.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Figures } from "../../parts/figures.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { Select } from "../../parts/select.tsx";
import { count, expectedCount, NONE, span } from "../../wording/numbers.ts";
import { gradeColumn } from "./grades.tsx";
import { useSchoolTotals } from "./school-totals.ts";

const TITLE = "The next three springs";
const SCHOOLS_PER_PAGE = 15;

function Expected({ range }: { range: Range | undefined }): VNode {
  if (!range) return <>{NONE}</>;
  return (
    <>
      {expectedCount(range.estimate)} <span class="quiet">({span(range, count)})</span>
    </>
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
  const springName = (ahead: number) =>
    report.lastYear === null ? `year ${ahead + 1}` : `spring ${report.lastYear + ahead + 1}`;
  const counts: Column<ExpectedExits>[] = [
    { heading: "With a forecast", cell: ({ students }) => count(students) },
    ...total.springs.flatMap((_, ahead): Column<ExpectedExits>[] => [
      {
        heading: `Exit in ${springName(ahead)}`,
        cell: ({ springs }) => <Expected range={springs[ahead]?.exits} />,
      },
      {
        heading: `Remain after ${springName(ahead)}`,
        cell: ({ springs }) => <Expected range={springs[ahead]?.remaining} />,
      },
    ]),
  ];
  return (
    <Card title={TITLE}>
      <Figures
        figures={total.springs.map(({ students, exits, remaining }, ahead) => ({
          label: `Exits in ${springName(ahead)}`,
          value: `About ${count(exits.estimate)}`,
          detail: `Range ${span(exits, count)}. About ${count(remaining.estimate)} remain, of the ${count(students)} whose forecast reaches this far.`,
        }))}
      />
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
        These are today's students, if they stay enrolled: add your own estimate of new arrivals. Students
        drop out of the counts ({NONE}) once they pass the last grade that can be forecast. A range is meant
        to hold 8 times in 10.
      </p>
    </Card>
  );
}
