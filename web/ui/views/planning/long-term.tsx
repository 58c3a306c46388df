import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { indices } from "../../../analysis/arrays.ts";
import { LONG_TERM_YEARS, longTermGroups, longTermOutlook } from "../../../analysis/planning/long-term.ts";
import { gradeLabel } from "../../../io/cohort.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Figures } from "../../parts/figures.tsx";
import { Pager } from "../../parts/pager.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { downloadRoster } from "../../state/downloads.ts";
import { longTermYears } from "../../state/preferences.ts";
import type { Results } from "../../state/results.ts";
import { PAGE_SIZE } from "../../state/roster.ts";
import { chance } from "../../wording/chances.ts";
import { count, countOf, NONE } from "../../wording/numbers.ts";
import { StudentLink } from "../students/student-link.tsx";

const THRESHOLDS = indices(LONG_TERM_YEARS.most + 1, LONG_TERM_YEARS.fewest).map(
  (years): Choice => [String(years), `${years} years`],
);

function LikelyStudents({
  results,
  likely,
  years,
}: {
  results: Results;
  likely: number[];
  years: number;
}): VNode {
  const { students } = results.report;
  const [page, setPage] = useState(0);
  const listed = useMemo(() => {
    const members = new Set(likely);
    return results.roster.byName.value.filter((index) => members.has(index));
  }, [results.roster.byName.value, likely]);
  return (
    <Disclosure label={`List the ${countOf(likely.length, "student")}`}>
      <DataTable<number>
        caption="Students likely to pass the long-term threshold"
        rows={listed.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)}
        columns={[
          { heading: "Student", cell: (index) => <StudentLink student={students[index]} index={index} /> },
          { heading: "School", words: true, cell: (index) => students[index].school ?? NONE },
          { heading: "Grade", cell: (index) => gradeLabel(students[index].grade) },
          { heading: "Years so far", cell: (index) => students[index].yearsClassified },
          {
            heading: `Chance of no exit in ${years} years`,
            cell: (index) => chance(Number(longTermOutlook(students[index], years))),
          },
        ]}
      />
      <div class="spread">
        <button
          type="button"
          class="link"
          onClick={() => downloadRoster(results, listed, "xlsx", "long-term")}
        >
          Download this list for Excel
        </button>
        <Pager
          of="long-term students"
          page={page}
          pages={Math.ceil(listed.length / PAGE_SIZE)}
          onChange={setPage}
        />
      </div>
    </Disclosure>
  );
}

export function LongTerm({ results, school }: { results: Results; school: string | null }): VNode {
  const years = longTermYears.value;
  const { already, likely, unlikely, beyond, entryUnknown } = useMemo(
    () => longTermGroups(results.report.students, years, school),
    [results, years, school],
  );
  const choose = (value: string): void => {
    longTermYears.value = Number(value);
  };
  return (
    <Card title="Long-term English learners">
      <div class="toolbar">
        <Select
          label="Long-term means no exit after"
          value={String(years)}
          choices={THRESHOLDS}
          onChange={choose}
        />
      </div>
      <Figures
        figures={[
          { label: "Already past it", value: count(already.length) },
          {
            label: "Likely to pass it",
            value: count(likely.length),
            detail: "More likely than not, as things stand",
          },
          { label: "Likely to exit before it", value: count(unlikely.length) },
        ]}
      />
      {entryUnknown.length + beyond.length > 0 && (
        <p class="quiet">
          {entryUnknown.length > 0 &&
            `Not counted: ${countOf(entryUnknown.length, "student")} whose entry is unknown. A roster with entry dates would add them. `}
          {beyond.length > 0 &&
            `For ${countOf(beyond.length, "student")}, no forecast reaches the threshold.`}
        </p>
      )}
      {likely.length > 0 && (
        <LikelyStudents key={`${years} ${school}`} results={results} likely={likely} years={years} />
      )}
    </Card>
  );
}
