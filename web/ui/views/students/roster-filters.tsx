import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Report } from "../../../analysis/planning/results.ts";
import {
  type ListName,
  MAIN_LISTS,
  MONITORING_LISTS,
  OTHER_LISTS,
} from "../../../analysis/students/lists.ts";
import { GRADE, SCHOOL } from "../../../analysis/students/where.ts";
import { NO_VALUE, type StudentColumn } from "../../../cohort/student-columns.ts";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { namesHidden } from "../../state/preferences.ts";
import { ANY, type Roster } from "../../state/roster.ts";
import { LIST_NAMES } from "../../wording/lists.ts";
import { count } from "../../wording/numbers.ts";
import { capitalised, gradeName } from "../../wording/students.ts";

/** A state has more teachers than anyone could scroll through. Choosing a school leaves fewer. */
const MOST_VALUES = 500;

function ValueSelect({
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
  const nameOf = (value: number): string =>
    value === NO_VALUE
      ? "Not given"
      : column.header === GRADE
        ? capitalised(gradeName(value))
        : column.values[value];
  return (
    <Select
      label={
        values.length > MOST_VALUES ? `${label} (first ${MOST_VALUES} of ${count(values.length)})` : label
      }
      value={String(roster.filters.value.values[column.header] ?? ANY)}
      choices={[
        [String(ANY), any],
        ...values.slice(0, MOST_VALUES).map((value): Choice => [String(value), nameOf(value)]),
      ]}
      onChange={(value) => roster.keep(column.header, Number(value))}
    />
  );
}

export function RosterFilters({ roster, report }: { roster: Roster; report: Report }): VNode {
  const { search, values } = roster.filters.value;
  const [schools, grades, ...own] = roster.columns;
  const teachers = own.find(({ isTeacher }) => isTeacher);
  // Any other column could hold a child's name.
  const others = namesHidden.value
    ? []
    : own.filter((column) => column !== teachers && column.values.length > 0);
  const unused = others.filter(({ header }) => !Object.hasOwn(values, header));
  return (
    <search class="fields">
      <div class="field">
        <label for="search">Find a name or ID</label>
        {/* Autocomplete would store names in the browser, and a spell checker may send them away. */}
        <input
          id="search"
          type="search"
          autocomplete="off"
          spellcheck={false}
          disabled={namesHidden.value}
          value={search}
          onInput={(event) => roster.filter({ search: event.currentTarget.value })}
        />
      </div>
      {teachers && <ValueSelect roster={roster} column={teachers} label="Teacher" any="All teachers" />}
      {roster.schools.length > 1 && (
        <SchoolSelect
          schools={roster.schools}
          value={schools.values[values[SCHOOL]] ?? ""}
          onChange={(name) => roster.keep(SCHOOL, name === "" ? ANY : schools.values.indexOf(name))}
        />
      )}
      <ValueSelect
        roster={roster}
        column={grades}
        label={report.students.hasRoster ? "Grade" : "Grade at latest test"}
        any="All grades"
      />
      {others.map(
        (column) =>
          !unused.includes(column) && <ValueSelect key={column.header} roster={roster} column={column} />,
      )}
      {unused.length > 0 && (
        <Select
          label="Another filter"
          value=""
          choices={[["", "Choose…"], ...unused.map(({ header }): Choice => [header, header])]}
          onChange={(header) => header !== "" && roster.keep(header, ANY)}
        />
      )}
    </search>
  );
}

/** Those that hold nobody under the filters are not offered. */
export function ListButtons({ roster }: { roster: Roster }): VNode {
  const id = useId();
  const { list } = roster.filters.value;
  const sizes = roster.sizes.value;
  const offered = (lists: readonly ListName[]) =>
    lists.filter((one) => one === "current" || one === list || sizes[one] > 0);
  const isFormer = list.startsWith("former");
  const button = (one: ListName) => (
    <button key={one} type="button" aria-pressed={one === list} onClick={() => roster.filter({ list: one })}>
      {LIST_NAMES[one]} <span class="size">{count(sizes[one])}</span>
    </button>
  );
  return (
    <fieldset class="lists">
      <legend class="visually-hidden">Lists</legend>
      {offered(MAIN_LISTS).map(button)}
      {isFormer && offered(MONITORING_LISTS).map(button)}
      <label class="visually-hidden" for={id}>
        Show others
      </label>
      <select
        id={id}
        value={OTHER_LISTS.some((one) => one === list) ? list : "current"}
        onChange={(event) => roster.filter({ list: event.currentTarget.value as ListName })}
      >
        <option value="current">Others…</option>
        {offered(OTHER_LISTS).map((one) => (
          <option key={one} value={one}>
            {LIST_NAMES[one]} ({count(sizes[one])})
          </option>
        ))}
      </select>
    </fieldset>
  );
}
