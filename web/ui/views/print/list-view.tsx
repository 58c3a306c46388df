// The list of students on paper, with a new page for each teacher, school or value of any other column.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { countOf } from "../../../base/wording.ts";
import { NO_VALUE, type StudentColumn, valuesAt } from "../../../cohort/student-columns.ts";
import { ExampleNotice } from "../../parts/example-notice.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { WhatIfNotice } from "../../parts/what-if-notice.tsx";
import { choices } from "../../state/choices.ts";
import { namesHidden } from "../../state/preferences.ts";
import type { Results } from "../../state/results.ts";
import type { Kept } from "../../state/roster.ts";
import { goTo } from "../../state/route.ts";
import { keptWords, LIST_NAMES, listMeaning, mayHoldNames } from "../../wording/lists.ts";
import { shownMessage } from "../../wording/messages.ts";
import { count } from "../../wording/numbers.ts";
import { targetRuleSentence } from "../../wording/targets.ts";
import { ClassSentence } from "../students/class-sentence.tsx";
import { ClassTable } from "../students/class-table.tsx";

/** A large district's, and few enough for a browser to lay out. */
const MOST_STUDENTS = 3000;

interface Group {
  /** What its students have in common. */
  kept: Kept[];
  entries: number[];
}

/** A student with two teachers is on the list of each. */
function groupsOf(entries: Int32Array, kept: Kept[], column: StudentColumn | undefined): Group[] {
  if (!column) return [{ kept, entries: [...entries] }];
  const byValue = new Map<number, number[]>();
  for (const entry of entries) {
    const values = valuesAt(column, entry);
    for (const value of values.length > 0 ? values : [NO_VALUE]) {
      if (!byValue.has(value)) byValue.set(value, []);
      byValue.get(value)?.push(entry);
    }
  }
  const placeOf = (value: number): number => (value === NO_VALUE ? column.values.length : value);
  return [...byValue]
    .sort(([a], [b]) => placeOf(a) - placeOf(b))
    .map(([value, own]) => ({ kept: [{ column, value }, ...kept], entries: own }));
}

function ListSheet({ results: { report, roster }, group }: { results: Results; group: Group }): VNode {
  const { list } = roster.filters.value;
  const { districtName, longTermYears } = choices.value;
  const { comingYear, schools, school } = report.students;
  const [{ header: ofSchools }] = roster.columns;
  const onlySchool =
    group.entries.every((entry) => school[entry] === school[group.entries[0]]) &&
    schools[school[group.entries[0]]];
  const same = group.kept.map(({ column }) => column.header);
  const title = group.kept.map(keptWords);
  const facts = [
    districtName.trim(),
    !same.includes(ofSchools) && onlySchool,
    comingYear && `School year ${comingYear - 1}–${String(comingYear).slice(2)}`,
    list !== "current" && LIST_NAMES[list],
    report.test.name,
    report.test.rule && `Exit takes ${report.test.rule}`,
  ];
  return (
    <article class="sheet list">
      {report.simulated && <ExampleNotice />}
      <WhatIfNotice report={report} />
      <div class="sheet-heading">
        <h2>{title.join(" · ") || "English learners"}</h2>
        <p>{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <p class="class-sentence">
        <ClassSentence report={report} entries={group.entries} />
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard */}
      <section class="table-scroll" aria-label={title.join(", ") || "Students"} tabIndex={0}>
        <ClassTable report={report} entries={group.entries} list={roster.filters.value.list} />
      </section>
      <p class="sheet-footing">
        {listMeaning(list, report, longTermYears)} {shownMessage(targetRuleSentence(report) ?? "")} For staff
        only. Exitcast does not decide reclassification, and a chance is not a limit on any child.
      </p>
    </article>
  );
}

export function ListView({ results }: { results: Results }): VNode {
  const { roster } = results;
  const [entries, kept] = [roster.matches.value, roster.kept.value];
  const offered = roster.columns.filter(
    (column) =>
      column.values.length > 1 &&
      kept.every((one) => one.column !== column) &&
      !(namesHidden.value && mayHoldNames(column)),
  );
  const [header, setHeader] = useState(offered.find(({ isTeacher }) => isTeacher)?.header ?? "");
  const tooMany = entries.length > MOST_STUDENTS;
  const groups = tooMany
    ? []
    : groupsOf(
        entries,
        kept,
        offered.find((column) => column.header === header),
      );
  // A student with two teachers still has one page.
  const inGroups = () => Int32Array.from(new Set(groups.flatMap((group) => group.entries)));
  return (
    <>
      <div class="stack screen-only">
        <p>
          <button type="button" class="link" onClick={() => goTo({ view: "students" })}>
            <span aria-hidden="true">← </span>Back to students
          </button>
        </p>
        <ViewHeading title="Print the list">
          {tooMany
            ? `The list has ${count(entries.length)} students, and ${count(MOST_STUDENTS)} can be printed at a time. Go back and choose a school or a grade.`
            : `${countOf(entries.length, "student")} on ${countOf(groups.length, "list")}.`}
        </ViewHeading>
        {!tooMany && (
          <div class="toolbar">
            <Select
              label="A separate list for each"
              value={header}
              choices={[
                ["", "Keep them together"],
                ...offered.map((column): Choice => [column.header, column.header]),
              ]}
              onChange={setHeader}
            />
            <button type="button" class="primary" onClick={() => print()}>
              Print
            </button>
            {groups.length > 1 && !namesHidden.value && (
              <button
                type="button"
                class="link"
                onClick={() => goTo({ view: "print", students: inGroups() })}
              >
                A page for each student, in this order
              </button>
            )}
          </div>
        )}
      </div>
      <div class="sheets">
        {groups.map((group) => (
          <ListSheet key={group.kept[0]?.value} results={results} group={group} />
        ))}
      </div>
    </>
  );
}
