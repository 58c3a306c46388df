import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import {
  LONG_TERM_YEARS,
  type LongTermGroup,
  longTermGroupOf,
} from "../../../analysis/students/long-term.ts";
import type { StudentTable } from "../../../analysis/students/student-table.ts";
import { indices } from "../../../base/arrays.ts";
import { countOf } from "../../../base/wording.ts";
import { Figures } from "../../parts/figures.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { choices, choose } from "../../state/choices.ts";
import { count } from "../../wording/numbers.ts";
import { ListLink } from "./list-link.tsx";
import type { Scope } from "./question.tsx";

const THRESHOLDS = indices(LONG_TERM_YEARS.most + 1, LONG_TERM_YEARS.fewest).map(
  (years): Choice => [String(years), `${years} years`],
);

function countGroups(
  students: StudentTable,
  years: number,
  school: string | null,
): Record<LongTermGroup, number> {
  const counts = { already: 0, likely: 0, unlikely: 0, beyond: 0, entryUnknown: 0 };
  const chosen = school === null ? null : students.schools.indexOf(school);
  for (let index = 0; index < students.entries; index++) {
    if (chosen !== null && students.school[index] !== chosen) continue;
    const group = longTermGroupOf(students, index, years);
    if (group) counts[group]++;
  }
  return counts;
}

export function LongTerm(scope: Scope): VNode {
  const { results, school } = scope;
  const years = choices.value.longTermYears;
  const { already, likely, unlikely, beyond, entryUnknown } = useMemo(
    () => countGroups(results.report.students, years, school),
    [results, years, school],
  );
  const onChoice = (value: string): void => {
    choose({ longTermYears: Number(value) });
  };
  return (
    <>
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
      <div class="actions">
        {already > 0 && <ListLink {...scope} list="long-term" label="See who is past it" />}
        {likely > 0 && <ListLink {...scope} list="likely-long-term" label="See who is likely to pass it" />}
      </div>
    </>
  );
}
