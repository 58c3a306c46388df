import type { VNode } from "preact";
import type { Inputs } from "../../../worker/messages.ts";
import { Card } from "../../parts/card.tsx";
import { changeInputs, type Draft } from "../../state/draft.ts";

type Decision = [label: string, undoing: Partial<Inputs>];

function decisionsIn({ inputs, check }: Draft): Decision[] {
  const { answers = [], answerLabels = {}, skipFiles = [], skipBadRows, savedColumns, test } = inputs;
  // An answer from a settings file has no label.
  const labelOf = (answer: string): string => answerLabels[answer] ?? `Your saved answer, ${answer}`;
  const skipsRows = check.reading
    ? check.reading.account.reasons.some(({ rule }) => rule === "badRow")
    : skipBadRows;
  const decisions: (Decision | false | undefined)[] = [
    ...[...new Set(answers.map(labelOf))].map(
      (label): Decision => [label, { answers: answers.filter((other) => labelOf(other) !== label) }],
    ),
    Boolean(skipsRows) && ["Leave out the rows that cannot be read", { skipBadRows: undefined }],
    ...skipFiles.map(
      (name): Decision => [
        `Leave out all of ${name}`,
        { skipFiles: skipFiles.filter((other) => other !== name) },
      ],
    ),
    savedColumns && ["Use a saved choice of columns", { savedColumns: undefined }],
    // The fields that choose a test are there only while the files can be read.
    !check.reading &&
      test !== undefined && [
        "Read the scores as those of the test that you chose",
        { test: undefined, scale: undefined },
      ],
  ];
  return decisions.filter((decision) => Array.isArray(decision));
}

/** Answers make their questions go away, so they are kept in sight here. */
export function DecisionsCard({ draft }: { draft: Draft }): VNode | null {
  const decisions = decisionsIn(draft);
  if (decisions.length === 0) return null;
  return (
    <Card title="What you decided">
      <ul class="files">
        {decisions.map(([label, undoing]) => (
          <li key={label}>
            {label}
            <span class="actions">
              <button
                type="button"
                class="link"
                aria-label={`Undo: ${label}`}
                onClick={() => changeInputs(undoing)}
              >
                Undo
              </button>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
