import type { VNode } from "preact";
import type { MedianGroup } from "../../../analysis/planning/planning.ts";
import { distinctSorted } from "../../../base/arrays.ts";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { DataTable } from "../../parts/data-table.tsx";
import { count, NONE } from "../../wording/numbers.ts";
import { gradeColumn } from "./grades.tsx";

function Median({ group }: { group: MedianGroup | undefined }): VNode {
  if (!group || group.students < SMALLEST_GROUP) return <>{NONE}</>;
  return (
    <>
      {group.medianYears ?? `over ${group.followedYears}`}{" "}
      <span class="quiet">({count(group.students)})</span>
    </>
  );
}

export function Medians({
  groups,
  hasDomains,
}: {
  groups: MedianGroup[];
  hasDomains: boolean;
}): VNode | null {
  const enough = groups.filter(({ students }) => students >= SMALLEST_GROUP);
  if (enough.length === 0) return null;
  const grades = [...distinctSorted(enough.flatMap(({ entryGrade }) => entryGrade ?? [])), null];
  const levels = [...distinctSorted(enough.flatMap(({ firstLevel }) => firstLevel || [])), null];
  return (
    <>
      <h3>Median years to exit</h3>
      <p class="quiet">
        By the grade {levels.length > 1 && `and the ${hasDomains ? "lowest " : ""}level `}of a student's first
        test, which counts as year 1. The number of students is in parentheses, and {NONE} is fewer than{" "}
        {SMALLEST_GROUP}. “Over” means that more than half had not exited when the files end.
      </p>
      <DataTable<{ grade: number | null }>
        caption="Median years to exit by entry grade and first level"
        rows={grades.map((grade) => ({ grade }))}
        columns={[
          gradeColumn("Entered in"),
          ...levels.map((level) => ({
            heading: level === null ? "All students" : `Level ${level}`,
            cell: ({ grade }: { grade: number | null }) => (
              <Median
                group={groups.find((group) => group.entryGrade === grade && group.firstLevel === level)}
              />
            ),
          })),
        ]}
      />
    </>
  );
}
