import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ASSOCIATION_CAVEAT, groupName, medianText } from "../../../analysis/evidence/presentation.ts";
import type { Association, GroupComparison, GroupTime } from "../../../analysis/evidence/results.ts";
import { groupsCsv } from "../../../analysis/evidence/tables.ts";
import { countOf } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { Select } from "../../parts/select.tsx";
import { gatherGroups } from "../../state/evidence.ts";
import { groupsJob } from "../../state/job.ts";
import type { Results } from "../../state/results.ts";
import { TOO_FEW, withInterval } from "../../wording/evidence.ts";
import { shownMessage } from "../../wording/messages.ts";
import { shownGroup } from "../../wording/names.ts";
import { count, decimal, NONE } from "../../wording/numbers.ts";
import { Download } from "./download.tsx";

const points = (share: number): string => decimal(100 * share, 0);

export function GroupComparisonCard({ results, columns }: { results: Results; columns: string[] }): VNode {
  const groups = results.groups.value;
  const [column, setColumn] = useState(groups && "column" in groups ? groups.column : columns[0]);
  return (
    <Card title="Compare groups or programs">
      {columns.length === 0 ? (
        <p>
          Add a column that says which program or group each student is in, to compare their time to exit.
        </p>
      ) : (
        <>
          <div class="roles">
            <Select
              label="Column to compare by"
              value={column}
              choices={columns.map((name) => [name, name])}
              onChange={setColumn}
            />
          </div>
          <div class="actions">
            <button type="button" onClick={() => gatherGroups(results, column)}>
              Compare the groups
            </button>
          </div>
          <JobProgress job={groupsJob} />
        </>
      )}
      {groups &&
        ("reason" in groups ? (
          <p>{shownMessage(groups.reason)}</p>
        ) : (
          <Tables results={results} groups={groups} />
        ))}
    </Card>
  );
}

function Tables({ results, groups }: { results: Results; groups: GroupComparison }): VNode {
  const { column, from, times, association } = groups;
  const named = (group: string): string =>
    groupName(
      column,
      group,
      times.map((time) => time.group),
    );
  return (
    <>
      <DataTable<GroupTime>
        caption="Median time to exit by group"
        rows={times}
        columns={[
          { heading: column, cell: ({ group, students }) => shownGroup(named(group), students) },
          { heading: "Students", cell: ({ students }) => (students === null ? TOO_FEW : count(students)) },
          {
            heading: `Median years from ${from === "entry" ? "entry" : "first test"} to exit (90% interval)`,
            cell: (time) => medianText(time) || NONE,
          },
        ]}
      />
      {"reason" in association ? (
        <p>{shownMessage(association.reason)}</p>
      ) : (
        <>
          <h3>
            Association with exit within {countOf(association.contrasts[0].years, "year")}, in percentage
            points
          </h3>
          <DataTable<Association>
            caption="Association with exit"
            rows={association.contrasts}
            columns={[
              {
                heading: column,
                cell: ({ compared, reference }) => `${named(compared)} against ${named(reference)}`,
              },
              { heading: "In all", cell: ({ total }) => withInterval(total, points) },
              {
                heading: "Through growth in scores",
                cell: ({ throughGrowth }) => withInterval(throughGrowth, points),
              },
              { heading: "The rest", cell: ({ rest }) => withInterval(rest, points) },
            ]}
          />
        </>
      )}
      <p>
        <strong>{ASSOCIATION_CAVEAT}</strong>
      </p>
      <div class="actions">
        <Download results={results} what="group comparison" csv={() => groupsCsv(groups)} />
      </div>
    </>
  );
}
