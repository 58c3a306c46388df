import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { longTermHeading } from "../../../analysis/students/fields.ts";
import {
  LONG_TERM_YEARS,
  type LongTermGroup,
  longTermGroupOf,
  longTermOutlook,
} from "../../../analysis/students/long-term.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { type StudentTable, studentAt } from "../../../analysis/students/student-table.ts";
import { indices } from "../../../base/arrays.ts";
import { filterIndices } from "../../../base/typed-arrays.ts";
import { countOf } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Figures } from "../../parts/figures.tsx";
import { Pager } from "../../parts/pager.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { choices, choose } from "../../state/choices.ts";
import { downloadRoster } from "../../state/downloads.ts";
import { kept } from "../../state/kept.ts";
import type { Results } from "../../state/results.ts";
import { PAGE_SIZE } from "../../state/roster.ts";
import { chance } from "../../wording/chances.ts";
import { fieldsIn, shown } from "../../wording/fields.ts";
import { withNames } from "../../wording/names.ts";
import { count, NONE } from "../../wording/numbers.ts";
import { StudentLink } from "../students/student-link.tsx";

const THRESHOLDS = indices(LONG_TERM_YEARS.most + 1, LONG_TERM_YEARS.fewest).map(
  (years): Choice => [String(years), `${years} years`],
);

/** `isLikely` has an entry per student. */
function countGroups(
  students: StudentTable,
  years: number,
  school: string | null,
): Record<LongTermGroup, number> & { isLikely: Uint8Array } {
  const counts = { already: 0, likely: 0, unlikely: 0, beyond: 0, entryUnknown: 0 };
  const isLikely = new Uint8Array(students.entries);
  const chosen = school === null ? null : students.schools.indexOf(school);
  for (let index = 0; index < students.entries; index++) {
    if (chosen !== null && students.school[index] !== chosen) continue;
    const group = longTermGroupOf(students, index, years);
    if (group) counts[group]++;
    isLikely[index] = Number(group === "likely");
  }
  return { ...counts, isLikely };
}

function LikelyStudents({
  results,
  isLikely,
  years,
}: {
  results: Results;
  isLikely: Uint8Array;
  years: number;
}): VNode {
  const { students } = results.report;
  const byName = results.roster.byName.value;
  const listed = useMemo(() => filterIndices(byName, (index) => isLikely[index] === 1), [byName, isLikely]);
  const [page, setPage] = kept(results, `page of ${listed.length} long-term students`, 0);
  const fields = fieldsIn(results.report);
  const onPage = listed.subarray(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  return (
    <Disclosure label={`List the ${countOf(listed.length, "student")}`}>
      <DataTable<{ index: number; student: StudentSummary }>
        caption="Students likely to pass the long-term threshold"
        rows={Array.from(onPage, (index) => ({ index, student: studentAt(students, index) }))}
        columns={[
          { heading: "Student", cell: ({ student }) => <StudentLink student={student} among={listed} /> },
          { heading: "School", words: true, cell: ({ student }) => student.school ?? NONE },
          { heading: "Grade", cell: ({ student }) => shown(fields.grade, student) },
          {
            heading: "Years so far",
            cell: ({ student }) => student.yearsClassified ?? `${student.yearsAtLeast} or more`,
          },
          {
            heading: longTermHeading(years),
            cell: ({ index, student }) =>
              `${student.yearsClassified === null ? "At least " : ""}${chance(Number(longTermOutlook(students, index, years)))}`,
          },
        ]}
      />
      <div class="spread">
        <button
          type="button"
          class="link"
          onClick={() => downloadRoster(results, listed, "xlsx", "long-term")}
        >
          {withNames("Download this list for Excel")}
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
  const years = choices.value.longTermYears;
  const { already, likely, unlikely, beyond, entryUnknown, isLikely } = useMemo(
    () => countGroups(results.report.students, years, school),
    [results, years, school],
  );
  const onChoice = (value: string): void => {
    choose({ longTermYears: Number(value) });
  };
  return (
    <Card title="Long-term English learners">
      <div class="toolbar">
        <Select
          label="Long-term means no exit after"
          value={String(years)}
          choices={THRESHOLDS}
          onChange={onChoice}
        />
      </div>
      <Figures
        figures={[
          { label: "Already past it", value: count(already) },
          {
            label: "Likely to pass it",
            value: count(likely),
            detail: "More likely than not, as things stand",
          },
          { label: "Likely to exit before it", value: count(unlikely) },
        ]}
      />
      {entryUnknown + beyond > 0 && (
        <p class="quiet">
          {entryUnknown > 0 &&
            `Not counted: ${countOf(entryUnknown, "student")} whose entry is unknown, and whose years on file do not settle it. A roster with entry dates would add them. `}
          {beyond > 0 && `For ${countOf(beyond, "student")}, no forecast reaches the threshold.`}
        </p>
      )}
      {likely > 0 && (
        <LikelyStudents key={`${years} ${school}`} results={results} isLikely={isLikely} years={years} />
      )}
    </Card>
  );
}
