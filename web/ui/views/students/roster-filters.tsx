import type { VNode } from "preact";
import { STANDINGS } from "../../../cohort/enrollment.ts";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { namesHidden } from "../../state/preferences.ts";
import type { Filters, Roster } from "../../state/roster.ts";
import { count } from "../../wording/numbers.ts";
import { capitalised, gradeName, STANDING_NAMES } from "../../wording/students.ts";

export function RosterFilters({ roster }: { roster: Roster }): VNode {
  const { search, school, grade, standing } = roster.filters.value;
  const standings = [...STANDINGS, "all" as const]
    .filter((each) => each === "current" || each === standing || roster.standings[each] > 0)
    .map(
      (each): Choice<Filters["standing"]> => [
        each,
        `${each === "all" ? "Everyone" : STANDING_NAMES[each]} (${count(roster.standings[each])})`,
      ],
    );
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
      {roster.schools.length > 1 && (
        <SchoolSelect
          schools={roster.schools}
          value={school}
          onChange={(value) => roster.filter({ school: value })}
        />
      )}
      <Select
        label="Grade at latest test"
        value={grade}
        choices={[
          ["", "All grades"],
          ...roster.grades.map((each): Choice => [`${each}`, capitalised(gradeName(each))]),
        ]}
        onChange={(value) => roster.filter({ grade: value })}
      />
      <Select
        label="Show"
        value={standing}
        choices={standings}
        onChange={(value) => roster.filter({ standing: value })}
      />
    </search>
  );
}
