import type { VNode } from "preact";
import type { ProficientGroup } from "../../../analysis/planning/planning.ts";
import type { Report } from "../../../analysis/results.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { count, percent } from "../../wording/numbers.ts";
import { capitalised } from "../../wording/students.ts";
import { gradeColumn, gradesIn } from "./grades.tsx";

function LevelChanges({ report, school }: { report: Report; school: string | null }): VNode {
  const students = report.students.filter(
    (student) => student.year === report.lastYear && (school === null || student.school === school),
  );
  const rows = (report.hasDomains ? report.scoreNames : ["overall level"])
    .map((name, at) => ({ name, changes: students.flatMap(({ levelChanges }) => levelChanges?.[at] ?? []) }))
    .filter(({ changes }) => changes.length > 0);
  if (rows.length === 0) return <p>This needs levels from two years in a row.</p>;
  const share =
    (sign: number) =>
    ({ changes }: (typeof rows)[number]) =>
      percent(changes.filter((change) => Math.sign(change) === sign).length / changes.length);
  return (
    <>
      <DataTable
        caption="Change in levels since the year before"
        rows={rows}
        columns={[
          { heading: "Level in", cell: ({ name }) => capitalised(name) },
          { heading: "Students", cell: ({ changes }) => count(changes.length) },
          { heading: "Up", cell: share(1) },
          { heading: "Same", cell: share(0) },
          { heading: "Down", cell: share(-1) },
        ]}
      />
      <p class="quiet">
        Each student's own change is on their page, and in the list that you download from Students. Cut
        scores differ by grade, so the same level is not standing still.
      </p>
    </>
  );
}

export function ThisYear({ report, school }: { report: Report; school: string | null }): VNode {
  const groups = gradesIn(report.planning.proficient, school);
  return (
    <Card title={report.lastYear === null ? "The latest tests" : `Spring ${report.lastYear}`}>
      <div class="columns">
        <div class="stack">
          <h3>Share proficient</h3>
          {groups.length === 0 ? (
            <p>This needs the year of each test, and its cut scores.</p>
          ) : (
            <DataTable<ProficientGroup>
              caption="Share proficient by grade"
              rows={groups}
              columns={[
                gradeColumn("Grade"),
                { heading: "With a result", cell: ({ students }) => count(students) },
                { heading: "Proficient", cell: ({ proficient }) => count(proficient) },
                { heading: "Share", cell: ({ proficient, students }) => percent(proficient / students) },
              ]}
            />
          )}
        </div>
        <div class="stack">
          <h3>Change since the year before</h3>
          <LevelChanges report={report} school={school} />
        </div>
      </div>
    </Card>
  );
}
