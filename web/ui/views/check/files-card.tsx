import type { VNode } from "preact";
import type { Check } from "../../../app/tasks/files.ts";
import { countOf } from "../../../base/wording.ts";
import { parseYear } from "../../../io/cells/cells.ts";
import type { InspectedFile } from "../../../io/columns/inspect-columns.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { NumberInput } from "../../parts/number-input.tsx";
import { PasteBox } from "../../parts/paste-box.tsx";
import { addFiles, addOwnFiles, pastedFile } from "../../state/add-files.ts";
import { changeInputs, checkInputs, type Draft, latestInputs } from "../../state/draft.ts";
import { withFileRemoved } from "../../state/file-changes.ts";
import { count } from "../../wording/numbers.ts";
import { takeAsSecondTest } from "./second-test-card.tsx";

const MOST_SHOWN = 6;

export function FilesCard({ draft: { inputs, check } }: { draft: Draft }): VNode {
  const example = check.reading?.simulated === true;
  const names = inputs.files
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const inspected = new Map(check.columns?.files.map((file) => [file.name, file]));
  const needsALook = (name: string): boolean =>
    names.length <= MOST_SHOWN ||
    inspected.get(name)?.kind !== "results" ||
    (!inspected.get(name)?.hasYears && inspected.get(name)?.yearInName === null) ||
    check.problems.some(({ file }) => file === name);
  const list = (shown: string[]) => (
    <ul class="files">
      {shown.map((name) => (
        <FileLine
          key={name}
          name={name}
          file={inspected.get(name)}
          check={check}
          alone={names.length === 1}
        />
      ))}
    </ul>
  );
  const [open, folded] = [names.filter(needsALook), names.filter((name) => !needsALook(name))];
  const skipped = inputs.skipped ?? [];
  return (
    <Card title="Files">
      {open.length > 0 && list(open)}
      {folded.length > 0 && (
        <Disclosure
          label={`${countOf(folded.length, open.length > 0 ? "more file" : "file")} of test results`}
        >
          {list(folded)}
        </Disclosure>
      )}
      {skipped.length > 0 && (
        <Disclosure label={`${countOf(skipped.length, "file")} not opened`}>
          <ul class="files">
            {skipped.map(({ name, reason }) => (
              <li key={name}>
                <strong>{name}</strong>
                <span class="quiet">{reason}</span>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      <div class="actions">
        <FileButton
          label={example ? "Use your own files" : "Add files"}
          endings={[".json"]}
          onFiles={addOwnFiles}
        />
        {!example && <FileButton label="Add a folder" folder onFiles={addOwnFiles} />}
      </div>
      {!example && (
        <>
          <p class="quiet">
            A corrected file replaces the one with the same name, also inside a folder or zip file. You can
            also add a roster: a row per student, with the ID and any of school, grade, teacher, entry date
            and exit date.
          </p>
          <PasteBox onText={(text) => addFiles(pastedFile(text))} />
        </>
      )}
    </Card>
  );
}

function describe(
  name: string,
  file: InspectedFile | undefined,
  { cutsFile, targetsFile, secondTests, reading }: Check,
): string {
  if (name === cutsFile) return "Cut scores";
  if (name === targetsFile) return "Targets";
  if (!file && secondTests.some((second) => second.file === name)) return "A second test";
  if (file?.kind === "unrelated") return "Not used: it has no student IDs and no scores";
  const read = reading?.account.files.find((other) => other.name === name);
  const used = read && `${count(read.rowsUsed)} of ${countOf(read.rowsRead, "row")} used`;
  return [file?.kind === "rosters" ? "Roster" : file?.layout, used].filter(Boolean).join(", ");
}

interface FileLineProps {
  name: string;
  file: InspectedFile | undefined;
  check: Check;
  alone: boolean;
}

function FileLine({ name, file, check, alone }: FileLineProps): VNode {
  const { years = {}, rosters = [] } = latestInputs();
  const year = Object.hasOwn(years, name) ? years[name] : null;
  const problems = check.problems.filter((problem) => problem.file === name);
  const asksYear =
    file?.kind === "results" &&
    !check.reading?.simulated &&
    (!file.hasYears || year !== null || problems.some(({ option }) => option === "years"));
  const setYear = (spring: number | null): void => {
    const others = Object.entries(latestInputs().years ?? {}).filter(([other]) => other !== name);
    changeInputs({ years: Object.fromEntries(spring === null ? others : [...others, [name, spring]]) });
  };
  const isSecondTest = check.secondTests.some((second) => second.file === name);
  const isNamedRoster = rosters.includes(name);
  const toggleRoster = () =>
    changeInputs({ rosters: isNamedRoster ? rosters.filter((other) => other !== name) : [...rosters, name] });
  return (
    <li>
      <strong>{name}</strong>
      <span class="quiet">{describe(name, file, check)}</span>
      {asksYear && (
        <span class="file-year">
          Spring of
          <NumberInput
            label={`Spring of the tests in ${name}`}
            value={year}
            placeholder={check.reading?.years === null ? "" : String(file.yearInName ?? "")}
            parse={springIn}
            advice="Type a year, such as 2024 or 2023-24."
            onCommit={setYear}
          />
        </span>
      )}
      <span class="actions">
        {!alone && (isNamedRoster || (file?.kind === "results" && !file.hasScores)) && (
          <button type="button" class="link" onClick={toggleRoster}>
            {isNamedRoster ? "This is not a roster" : "Use as a roster"}
          </button>
        )}
        {!alone && !check.reading?.simulated && (isSecondTest || (file && !file.isEnrollment)) && (
          <button type="button" class="link" onClick={() => takeAsSecondTest(name, !isSecondTest)}>
            {isSecondTest ? "This is not a second test" : "Use as a second test"}
          </button>
        )}
        {!alone && (
          <button
            type="button"
            class="link"
            aria-label={`Remove ${name}`}
            onClick={() => checkInputs(withFileRemoved(latestInputs(), name, check))}
          >
            Remove
          </button>
        )}
      </span>
    </li>
  );
}

function springIn(text: string): number | null {
  const year = parseYear(text);
  return typeof year === "number" ? year : null;
}
