import type { VNode } from "preact";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import type { Problem } from "../../../base/problem.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import {
  type ColumnChoices,
  companionsOf,
  ROLES,
  ROSTER_ROLES,
  type Role,
  type ScoreRole,
} from "../../../io/columns/columns.ts";
import type { ColumnInspection, InspectedFile } from "../../../io/columns/inspect-columns.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Segments } from "../../parts/segments.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { addFiles } from "../../state/add-files.ts";
import { changeInputs, downloadMapping, latestInputs } from "../../state/draft.ts";
import { fileNames } from "../../wording/files.ts";
import { ROLE_LABELS } from "./role-labels.ts";

const SCORE_ROLES: Record<"one" | "domains", readonly ScoreRole[]> = {
  one: ["score", "score2"],
  domains: DOMAINS,
};

const OF_ANY_ROSTER: Role[] = ["student", "entry", "exit_date", ...ROSTER_ROLES];

/** The files that have one set of headers. They share their choices. */
type Layout = [InspectedFile, ...InspectedFile[]];

function layoutsOf(files: InspectedFile[]): Layout[] {
  const layouts = new Map<string, Layout>();
  for (const file of files) if (!layouts.get(file.headerSet)?.push(file)) layouts.set(file.headerSet, [file]);
  return [...layouts.values()];
}

function choicesFor({ headerSet }: InspectedFile): ColumnChoices {
  return latestInputs().columnsByHeaderSet?.[headerSet] ?? {};
}

function chooseColumns(file: InspectedFile, change: ColumnChoices): void {
  const others = latestInputs().columnsByHeaderSet;
  changeInputs({ columnsByHeaderSet: { ...others, [file.headerSet]: { ...choicesFor(file), ...change } } });
}

/** The user's choices, and the guesses that they let stand. */
function mappingOf(file: InspectedFile): ColumnChoices {
  const guessed = file.layout === null ? Object.entries(file.roles).filter(([, header]) => header) : [];
  const declined = Object.entries(latestInputs().savedColumns ?? {}).filter(([, header]) => header === null);
  const chosen = Object.entries(choicesFor(file)).filter(([, header]) => header !== undefined);
  return Object.fromEntries([...declined, ...guessed, ...chosen]);
}

/** Which of a roster's columns is the id, and whose its dates are, shows only once its rows are read. */
function asRead(file: InspectedFile, reading: CohortOverview | null): InspectedFile {
  const read = reading?.account.files.find(({ name, kind }) => name === file.name && kind === "roster");
  return read ? { ...file, roles: read.columns } : file;
}

interface ColumnsProps {
  inspection: ColumnInspection;
  reading: CohortOverview | null;
  problems: Problem[];
}

export function ColumnsCard({ inspection, reading, problems }: ColumnsProps): VNode {
  const layouts = layoutsOf(inspection.files);
  const results = inspection.files.filter(({ kind }) => kind === "results");
  const isRecognised = results.length > 0 && results.every(({ layout }) => layout !== null);
  const startsOpen = (files: Layout): boolean =>
    (files[0].kind === "results" && files[0].layout === null) ||
    problems.some(({ file, option }) => option === "columns" && files.some(({ name }) => name === file));
  return (
    <Card title="Columns">
      <p class="quiet">
        {isRecognised
          ? "These exports were recognized, so their columns are known."
          : "These were guessed from the headers. Change any that is wrong."}{" "}
        Forecasts use no other column unless you ask.
        {layouts.length > 1 && " A choice holds only for the files that it is listed under."}
      </p>
      {layouts.map((files) => {
        const [file] = files;
        const mapping = mappingOf(file);
        return (
          <Disclosure
            key={file.headerSet}
            label={`The columns of ${fileNames(files)}`}
            startsOpen={startsOpen(files)}
          >
            <RoleFields file={asRead(file, reading)} samples={inspection.headersBySet[file.headerSet]} />
            {reading && !reading.simulated && file.kind === "results" && Object.keys(mapping).length > 0 && (
              <div class="actions">
                <button type="button" onClick={() => downloadMapping(mapping)}>
                  Save this choice of columns
                </button>
              </div>
            )}
          </Disclosure>
        );
      })}
      {!isRecognised && !reading?.simulated && (
        <div class="actions">
          <FileButton label="Use a saved choice" onFiles={addFiles} />
        </div>
      )}
    </Card>
  );
}

interface FieldsProps {
  file: InspectedFile;
  samples: ColumnInspection["headers"];
}

function RoleFields({ file, samples }: FieldsProps): VNode {
  const fieldsFor = (roles: readonly Role[]) => (
    <div class="roles">
      {roles.map((role) => (
        <RoleField key={role} field={role} file={file} samples={samples} />
      ))}
    </div>
  );
  if (file.kind === "rosters")
    return fieldsFor(file.isEnrollment ? [...OF_ANY_ROSTER, "name", "school", "grade"] : OF_ANY_ROSTER);
  const kind =
    choicesFor(file).score === null || (!file.roles.score && DOMAINS.some((domain) => file.roles[domain]))
      ? "domains"
      : "one";
  const otherScores = SCORE_ROLES[kind === "one" ? "domains" : "one"];
  const hasParts =
    kind === "one" && DOMAINS.some((domain) => file.roles[domain] || file.roles[`${domain}_level`]);
  const hidden = [
    ...ROSTER_ROLES,
    ...(hasParts ? [] : otherScores.flatMap((role) => [role, ...Object.values(companionsOf(role))])),
  ];
  // The roles now in use get no column, and the others go back to being guessed.
  const switchKind = (): void =>
    chooseColumns(
      file,
      Object.fromEntries([
        ...SCORE_ROLES[kind].map((role) => [role, null]),
        ...otherScores.map((role) => [role, undefined]),
      ]),
    );
  const isDetail = (role: Role) =>
    Boolean(ROLE_LABELS[role].detail) || (hasParts && DOMAINS.some((domain) => domain === role));
  const fields = (detail: boolean) =>
    fieldsFor(ROLES.filter((role) => !hidden.includes(role) && isDetail(role) === detail));
  const details = ROLES.filter((role) => ROLE_LABELS[role].detail && file.roles[role]).length;
  return (
    <>
      <Segments
        legend="Each test has"
        value={kind}
        choices={[
          ["one", "One score"],
          ["domains", "Four domains"],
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

function RoleField({ field, file, samples: all }: FieldsProps & { field: Role }): VNode {
  const isPart = file.roles.score !== null && DOMAINS.some((domain) => domain === field);
  const { label, without = isPart ? "Not used." : undefined } = ROLE_LABELS[field];
  const chosen = choicesFor(file)[field];
  const header = chosen === undefined ? file.roles[field] : chosen;
  const samples = header ? (all.find((column) => column.header === header)?.samples ?? []) : null;
  const choices = [...new Set([...file.headers, ...(header ? [header] : [])])].map(
    (name): Choice => [name, name],
  );
  if (without || !samples) choices.unshift(["", without ? "No column" : "Choose a column"]);
  return (
    <div>
      <Select
        label={without ? `${label} (optional)` : label}
        value={header ?? ""}
        choices={choices}
        onChange={(value) => chooseColumns(file, { [field]: value || null })}
      />
      <p class="quiet">
        {samples
          ? samples.join(" · ") || "The first rows are empty."
          : (without ?? <strong>This one is needed.</strong>)}
      </p>
    </div>
  );
}
