import type { VNode } from "preact";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { companionsOf, ROLES, type Role, type ScoreRole } from "../../../io/columns/columns.ts";
import type { ColumnInspection } from "../../../io/columns/inspect-columns.ts";
import type { Inputs } from "../../../worker/messages.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Segments } from "../../parts/segments.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { addFiles } from "../../state/add-files.ts";
import { changeInputs, downloadMapping, latestInputs } from "../../state/draft.ts";
import { ROLE_LABELS } from "./role-labels.ts";

const SCORE_ROLES: Record<"one" | "domains", readonly ScoreRole[]> = {
  one: ["score", "score2"],
  domains: DOMAINS,
};

function chooseColumns(change: Inputs["columns"]): void {
  changeInputs({ columns: { ...latestInputs().columns, ...change } });
}

export function ColumnsCard({
  inspection,
  reading,
}: {
  inspection: ColumnInspection;
  reading: CohortOverview | null;
}): VNode {
  const results = inspection.files.filter(({ kind }) => kind === "results");
  const isRecognised = results.length > 0 && results.every(({ layout }) => layout !== null);
  return (
    <Card title="Columns">
      {isRecognised ? (
        <>
          <p>
            These exports were recognised, so their columns are known. No other column is used unless you ask.
          </p>
          <Disclosure label="See or change the columns">
            <RoleFields inspection={inspection} />
          </Disclosure>
        </>
      ) : (
        <>
          <p class="quiet">
            These were guessed from the headers. Change any that is wrong. No other column is used unless you
            ask.
          </p>
          <RoleFields inspection={inspection} />
        </>
      )}
      {(!isRecognised || Object.keys(latestInputs().columns).length > 0) && !reading?.simulated && (
        <div class="actions">
          {reading && (
            <button type="button" onClick={() => downloadMapping(latestInputs())}>
              Save this choice of columns
            </button>
          )}
          <FileButton label="Use a saved choice" onFiles={addFiles} />
        </div>
      )}
    </Card>
  );
}

function RoleFields({ inspection }: { inspection: ColumnInspection }): VNode {
  const { columns } = latestInputs();
  const kind =
    columns.score === null || DOMAINS.some((domain) => inspection.roles[domain]) ? "domains" : "one";
  const otherScores = SCORE_ROLES[kind === "one" ? "domains" : "one"];
  const hidden = otherScores.flatMap((role) => [role, ...Object.values(companionsOf(role))]);
  // The roles now in use get no column, and the others go back to being guessed.
  const switchKind = (): void =>
    chooseColumns(
      Object.fromEntries([
        ...SCORE_ROLES[kind].map((role) => [role, null]),
        ...otherScores.map((role) => [role, undefined]),
      ]),
    );
  const fields = (detail: boolean) => (
    <div class="roles">
      {ROLES.filter((role) => !hidden.includes(role) && Boolean(ROLE_LABELS[role].detail) === detail).map(
        (role) => (
          <RoleField key={role} field={role} inspection={inspection} />
        ),
      )}
    </div>
  );
  const details = ROLES.filter((role) => ROLE_LABELS[role].detail && inspection.roles[role]).length;
  return (
    <>
      <Segments
        legend="Each test has"
        value={kind}
        choices={[
          ["one", "One score"],
          ["domains", "Four ELPA21 domains"],
        ]}
        onChange={switchKind}
      />
      {fields(false)}
      <Disclosure
        label={`Levels, standard errors, entry and exit dates${details > 0 ? ` (${details} found)` : ""}`}
      >
        {fields(true)}
      </Disclosure>
    </>
  );
}

function RoleField({ field, inspection }: { field: Role; inspection: ColumnInspection }): VNode {
  const { label, without } = ROLE_LABELS[field];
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
