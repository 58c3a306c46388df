// The ways to narrow the list: by teacher, by a named list, by search and by any column.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Report } from "../../../analysis/planning/results.ts";
import { LISTS, type ListName } from "../../../analysis/students/lists.ts";
import { GRADE, SCHOOL } from "../../../analysis/students/where.ts";
import { NO_VALUE, type StudentColumn } from "../../../cohort/student-columns.ts";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { namesHidden } from "../../state/preferences.ts";
import { ANY, type Roster } from "../../state/roster.ts";
import { keptWords, LIST_NAMES, mayHoldNames, valueWords } from "../../wording/lists.ts";
import { count } from "../../wording/numbers.ts";

/** A state has more teachers than anyone could scroll through. Choosing a school leaves fewer. */
const MOST_VALUES = 500;

/** These have a button each. The others are in a menu. */
const FIRST_LISTS: ListName[] = ["current", "near-exit", "no-growth", "met-rule", "exit-check", "no-test"];

export function ValueSelect({
  roster,
  column,
  label = column.header,
  any = "Any",
}: {
  roster: Roster;
  column: StudentColumn;
  label?: string;
  any?: string;
}): VNode {
  const values = roster.valuesOnOffer(column);
  return (
    <Select
      label={
        values.length > MOST_VALUES ? `${label} (first ${MOST_VALUES} of ${count(values.length)})` : label
      }
      value={String(roster.filters.value.values[column.header] ?? ANY)}
      choices={[
        [String(ANY), any],
        ...values
          .slice(0, MOST_VALUES)
          .map((value): Choice => [String(value), valueWords({ column, value })]),
      ]}
      onChange={(value) => roster.keep(column.header, Number(value))}
    />
  );
}

/** Those that hold nobody under the filters are not offered. */
function ListButtons({ roster }: { roster: Roster }): VNode {
  const id = useId();
  const { list } = roster.filters.value;
  const sizes = roster.sizes.value;
  const offered = LISTS.filter((one) => one === "current" || one === list || sizes[one] > 0);
  const isInMenu = !FIRST_LISTS.includes(list);
  return (
    <fieldset class="lists">
      <legend class="visually-hidden">Lists</legend>
      {FIRST_LISTS.filter((one) => offered.includes(one)).map((one) => (
        <button
          key={one}
          type="button"
          aria-pressed={one === list}
          onClick={() => roster.filter({ list: one })}
        >
          {LIST_NAMES[one]} <span class="size">{count(sizes[one])}</span>
        </button>
      ))}
      <label class="visually-hidden" for={id}>
        More lists
      </label>
      <select
        id={id}
        class={isInMenu ? "chosen" : undefined}
        value={isInMenu ? list : "current"}
        onChange={(event) => roster.filter({ list: event.currentTarget.value as ListName })}
      >
        <option value="current">More…</option>
        {offered
          .filter((one) => !FIRST_LISTS.includes(one))
          .map((one) => (
            <option key={one} value={one}>
              {LIST_NAMES[one]} ({count(sizes[one])})
            </option>
          ))}
      </select>
    </fieldset>
  );
}

function Filters({ roster, report }: { roster: Roster; report: Report }): VNode {
  const [schools, grades, ...own] = roster.columns;
  const offered = roster.valuesOnOffer(schools).filter((value) => value !== NO_VALUE);
  const chosen = schools.values[roster.filters.value.values[SCHOOL]] ?? "";
  return (
    <div class="filters">
      {(offered.length > 1 || chosen) && (
        <SchoolSelect
          schools={roster.schools.filter((name) => offered.includes(schools.values.indexOf(name)))}
          value={chosen}
          onChange={(name) => roster.keep(SCHOOL, name === "" ? ANY : schools.values.indexOf(name))}
        />
      )}
      <ValueSelect
        roster={roster}
        column={grades}
        label={report.students.hasRoster ? GRADE : "Grade at latest test"}
        any="All grades"
      />
      {own
        .filter(
          (column) =>
            !column.isTeacher && column.values.length > 0 && !(namesHidden.value && mayHoldNames(column)),
        )
        .map((column) => (
          <ValueSelect key={column.header} roster={roster} column={column} />
        ))}
    </div>
  );
}

export function ListChoices({ roster, report }: { roster: Roster; report: Report }): VNode {
  const [isOpen, setOpen] = useState(false);
  const kept = roster.kept.value.filter(({ column }) => !column.isTeacher);
  return (
    <search class="list-choices">
      <ListButtons roster={roster} />
      {/* Autocomplete would store names in the browser, and a spell checker may send them away. */}
      <input
        id="search"
        type="search"
        aria-label="Find a name or ID"
        placeholder="Find a student"
        autocomplete="off"
        spellcheck={false}
        disabled={namesHidden.value}
        value={roster.filters.value.search}
        onInput={(event) => roster.filter({ search: event.currentTarget.value })}
      />
      <button type="button" class="opens" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filter
      </button>
      {isOpen && <Filters roster={roster} report={report} />}
      {kept.length > 0 && (
        <div class="lists kept">
          {kept.map((one) => (
            <button
              key={one.column.header}
              type="button"
              onClick={(event) => {
                event.currentTarget.closest("search")?.querySelector<HTMLElement>(".opens")?.focus();
                roster.keep(one.column.header, ANY);
              }}
            >
              <span class="visually-hidden">Stop filtering by </span>
              {keptWords(one)} <span aria-hidden="true">×</span>
            </button>
          ))}
        </div>
      )}
    </search>
  );
}
