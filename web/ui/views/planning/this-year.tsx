import type { VNode } from "preact";
import type { ProficientGroup } from "../../../analysis/planning/planning.ts";
import type { Report } from "../../../analysis/planning/results.ts";
import { capitalised } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { count, percent } from "../../wording/numbers.ts";
import { gradeColumn } from "./grades.tsx";

/** How many of this year's students went down, stayed and went up, in each level that is known. */
function movesOf({ students, lastYear }: Report, school: string | null) {
  const chosen = school === null ? null : students.schools.indexOf(school);
  return students.judged.map((name) => {
    const moves = [0, 0, 0];
    students.measures[name]?.restatedChange.forEach((change, index) => {
      if (Number.isNaN(change) || (students.year?.[index] ?? null) !== lastYear) return;
      if (chosen === null || students.school[index] === chosen) moves[Math.sign(change) + 1]++;
    });
    const [down, same, up] = moves;
    return { name: name === "score" ? "overall level" : name, down, same, up, all: down + same + up };
  });
}

function LevelChanges({ report, school }: { report: Report; school: string | null }): VNode {
  const rows = movesOf(report, school).filter(({ all }) => all > 0);
  if (rows.length === 0) return <p>This needs levels from two years in a row.</p>;
  return (
    <>
      <DataTable
        caption="Change in levels since the year before"
        rows={rows}
        columns={[
          { heading: "Level in", cell: ({ name }) => capitalised(name) },
          { heading: "Students", cell: ({ all }) => count(all) },
          { heading: "Up", cell: ({ up, all }) => percent(up / all) },
          { heading: "Same", cell: ({ same, all }) => percent(same / all) },
          { heading: "Down", cell: ({ down, all }) => percent(down / all) },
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
  const groups = report.planning.proficient
    .filter((group) => group.school === school)
    .sort((a, b) => (a.grade ?? Number.MAX_VALUE) - (b.grade ?? Number.MAX_VALUE));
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
