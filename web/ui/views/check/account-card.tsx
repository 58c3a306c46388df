import type { VNode } from "preact";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { capitalised, countOf } from "../../../base/wording.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import type { Effect, TestAccount } from "../../../io/columns/account.ts";
import type { Inputs } from "../../../worker/messages.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { type Figure, Figures } from "../../parts/figures.tsx";
import { Select } from "../../parts/select.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { changeInputs, downloadAccount } from "../../state/draft.ts";
import { wordsFor } from "../../wording/kinds.ts";
import { count } from "../../wording/numbers.ts";

const EFFECTS: Record<Effect, string> = {
  "left out": "Left out",
  changed: "Changed",
  kept: "Used, but worth a look",
};

function recognised({ test, standard, hasSecondScore, grades, years, schools }: CohortOverview): string {
  const stretch = (noun: string, [from, to]: (string | number)[]): string =>
    from === to ? `${noun} ${from}` : `${noun}s ${from} to ${to}`;
  const facts = [
    wordsFor(standard).found(test.name),
    hasSecondScore && "a score on a second test",
    stretch("grade", grades.map(gradeLabel)),
    years && stretch("spring", years),
    schools.length > 0 && countOf(schools.length, "school"),
  ];
  return `${facts.filter(Boolean).join(", ")}.`;
}

function TestChoice({ tests }: { tests: TestAccount[] }): VNode {
  const choose = (label: string): void => {
    const { test } = tests.find((other) => other.label === label) ?? {};
    changeInputs({ test: test ?? null, exitRule: undefined, edits: [] });
  };
  return (
    <div class="roles">
      <Select
        label="Scores to use"
        value={tests.find(({ used }) => used)?.label ?? ""}
        choices={tests.map(({ label, rows }) => [label, `${capitalised(label)} (${countOf(rows, "row")})`])}
        onChange={choose}
      />
    </div>
  );
}

export function AccountCard({ reading, inputs }: { reading: CohortOverview; inputs: Inputs }): VNode {
  const { studentsRead, studentsUsed, rowsRead, rowsUsed, reasons, notes, files, tests } = reading.account;
  const layouts = [...new Set(files.flatMap(({ layout }) => layout ?? []))].map(
    (name) => `${name} (${countOf(files.filter(({ layout }) => layout === name).length, "file")})`,
  );
  const figure = (label: string, students: number, rows: number): Figure => ({
    label,
    value: countOf(students, "student"),
    detail: countOf(rows, "row"),
  });
  return (
    <Card title="What was found">
      <p>{recognised(reading)}</p>
      {layouts.length > 0 && <p class="quiet">Recognized: {layouts.join(", ")}.</p>}
      <Figures
        figures={[
          figure("Read", studentsRead, rowsRead),
          figure("Used", studentsUsed, rowsUsed),
          figure("Left out", studentsRead - studentsUsed, rowsRead - rowsUsed),
        ]}
      />
      <Sentences items={notes} />
      {tests.length > 1 && <TestChoice tests={tests} />}
      {reasons.length > 0 && (
        <>
          <DataTable
            caption="Rows that were left out, changed or flagged"
            rows={reasons}
            columns={[
              { heading: "Why", cell: ({ reason }) => reason },
              { heading: "What was done", words: true, cell: ({ effect }) => EFFECTS[effect] },
              { heading: "Rows", cell: ({ rows }) => count(rows) },
            ]}
          />
          <div class="actions">
            <button type="button" onClick={() => downloadAccount(inputs)}>
              Download the list of these rows
            </button>
          </div>
        </>
      )}
    </Card>
  );
}
