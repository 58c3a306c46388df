import type { VNode } from "preact";
import { type ExitTable, expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { ExpectedExits } from "../../../analysis/forecast/results.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { kept } from "../../state/kept.ts";
import { count, expectedCount, span } from "../../wording/numbers.ts";
import { gradeColumn } from "../planning/grades.tsx";
import { springOf, useSchoolTotals } from "../planning/school-totals.ts";

const TITLE = "Expected exits next spring";
const SCHOOLS_PER_PAGE = 10;

const COUNTS: Column<ExpectedExits>[] = [
  { heading: "Students", cell: (group) => count(springOf(group, 1)?.students ?? 0) },
  { heading: "Exits", cell: ({ exits }) => expectedCount(exits.estimate) },
  { heading: "Range", cell: ({ exits }) => span(exits, count) },
];

export function ExpectedExitsCard({
  groups,
  whyNone,
}: {
  groups: ExitTable | null;
  whyNone: string | null;
}): VNode {
  const [school, setSchool] = kept(groups ?? {}, "school", "");
  const schools = useSchoolTotals(groups);
  if (!groups?.listed.length) {
    return (
      <Card title={TITLE}>
        <p>{whyNone ?? "No current student has a forecast."}</p>
      </Card>
    );
  }
  const grades = expectedExitsIn(groups, (place) => place.school === (school || null));
  return (
    <Card title={TITLE}>
      <p class="quiet">
        Among students whose forecast reaches that spring, if they stay enrolled. A range is meant to hold in
        8 years out of 10.
      </p>
      <div class="columns">
        <div class="stack">
          <h3>By grade</h3>
          {schools.length > 1 && (
            <SchoolSelect
              schools={schools.map((group) => group.school ?? "")}
              value={school}
              onChange={setSchool}
            />
          )}
          <DataTable<ExpectedExits>
            caption="Expected exits by grade"
            rows={grades}
            columns={[gradeColumn("Latest grade"), ...COUNTS]}
          />
        </div>
        {schools.length > 1 && (
          <div class="stack">
            <h3>By school</h3>
            <SchoolTable<ExpectedExits>
              caption="Expected exits by school"
              rows={schools}
              perPage={SCHOOLS_PER_PAGE}
              columns={[{ heading: "School", cell: (group) => group.school }, ...COUNTS]}
            />
          </div>
        )}
      </div>
    </Card>
  );
}
