import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { capitalised } from "../../../base/wording.ts";
import { DataTable } from "../../parts/data-table.tsx";
import { count, percent } from "../../wording/numbers.ts";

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
    return { name, down, same, up, all: down + same + up };
  });
}

/** For a test that is judged by several levels. */
export function LevelChanges({ report, school }: { report: Report; school: string | null }): VNode | null {
  const rows = movesOf(report, school).filter(({ all }) => all > 0);
  if (rows.length < 2) return null;
  return (
    <DataTable
      caption="Change in levels since the year before"
      rows={rows}
      columns={[
        { heading: "Level since the year before", cell: ({ name }) => capitalised(name) },
        { heading: "Students", cell: ({ all }) => count(all) },
        { heading: "Up", cell: ({ up, all }) => percent(up / all) },
        { heading: "Same", cell: ({ same, all }) => percent(same / all) },
        { heading: "Down", cell: ({ down, all }) => percent(down / all) },
      ]}
    />
  );
}
