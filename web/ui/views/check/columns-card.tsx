import type { VNode } from "preact";
import { DOMAINS } from "../../../io/cohort.ts";
import { ROLES, type Role } from "../../../io/columns.ts";
import type { ColumnInspection } from "../../../io/inspect-columns.ts";
import type { Inputs } from "../../../worker/messages.ts";
import { Card } from "../../parts/card.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";

/** `without` says what happens when there is no such column. A role that lacks it is required. */
const FIELDS: Record<Role, { label: string; without?: string }> = {
  student: { label: "Student ID" },
  name: { label: "Name", without: "Students are shown by ID." },
  school: { label: "School", without: "Schools are not told apart." },
  year: { label: "Year of the spring test", without: "Each grade counts as one year." },
  grade: { label: "Grade" },
  score: { label: "Score" },
  listening: { label: "Listening score" },
  speaking: { label: "Speaking score" },
  reading: { label: "Reading score" },
  writing: { label: "Writing score" },
  exited: { label: "Exited that spring", without: "Exit is worked out from cut scores, if there are any." },
};

const SCORE_ROLES: Record<"one" | "domains", readonly Role[]> = { one: ["score"], domains: DOMAINS };

function chooseColumns(change: Inputs["columns"]): void {
  changeInputs({ columns: { ...latestInputs().columns, ...change } });
}

export function ColumnsCard({ inspection }: { inspection: ColumnInspection }): VNode {
  const { columns } = latestInputs();
  const kind =
    columns.score === null || DOMAINS.some((domain) => inspection.roles[domain]) ? "domains" : "one";
  const otherRoles = SCORE_ROLES[kind === "one" ? "domains" : "one"];
  // The roles now in use get no column, and the others go back to being guessed.
  const switchKind = (): void =>
    chooseColumns(
      Object.fromEntries([
        ...SCORE_ROLES[kind].map((role) => [role, null]),
        ...otherRoles.map((role) => [role, undefined]),
      ]),
    );
  return (
    <Card title="Columns">
      <p class="quiet">
        These were guessed from the headers. Change any that is wrong. No other column is used unless you ask.
      </p>
      <fieldset class="segments">
        <legend>Each test has</legend>
        <label>
          <input type="radio" name="scores" checked={kind === "one"} onChange={switchKind} />
          One score
        </label>
        <label>
          <input type="radio" name="scores" checked={kind === "domains"} onChange={switchKind} />
          Four ELPA21 domains
        </label>
      </fieldset>
      <div class="roles">
        {ROLES.filter((role) => !otherRoles.includes(role)).map((role) => (
          <RoleField key={role} field={role} inspection={inspection} />
        ))}
      </div>
    </Card>
  );
}

function RoleField({ field, inspection }: { field: Role; inspection: ColumnInspection }): VNode {
  const { label, without } = FIELDS[field];
  const chosen = latestInputs().columns[field];
  const header = chosen === undefined ? inspection.roles[field] : chosen;
  const samples = inspection.headers.find((column) => column.header === header)?.samples;
  const choices = inspection.headers.map((column): Choice => [column.header, column.header]);
  if (without || !samples) choices.unshift(["", without ? "No column" : "Choose a column"]);
  return (
    <div>
      <Select
        label={without ? `${label} (optional)` : label}
        value={samples && header ? header : ""}
        choices={choices}
        onChange={(value) => chooseColumns({ [field]: value || null })}
      />
      <p class="quiet">
        {samples
          ? samples.join(" · ") || "The first rows are empty."
          : (without ?? <strong>This one is needed.</strong>)}
      </p>
    </div>
  );
}
