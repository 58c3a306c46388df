import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { GIVEN_TARGETS, TARGET_RULES, TARGET_YEARS } from "../../../analysis/targets/rules.ts";
import { indices } from "../../../base/arrays.ts";
import { countOf } from "../../../base/wording.ts";
import { FileButton } from "../../parts/file-button.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { addFiles } from "../../state/add-files.ts";
import { choices } from "../../state/choices.ts";
import type { Results } from "../../state/results.ts";
import { changeTargets } from "../../state/targets.ts";
import { shownMessage } from "../../wording/messages.ts";
import { targetRuleSentence } from "../../wording/targets.ts";

const YEARS = indices(TARGET_YEARS.most + 1, TARGET_YEARS.fewest).map(
  (years): Choice => [String(years), countOf(years, "year")],
);

function TargetFileWanted({ results }: { results: Results }): VNode {
  return (
    <div class="notice spread">
      <p>
        <strong>Add this year's file of targets.</strong> Your district's targets come from a file, so none
        are shown yet.
      </p>
      <div class="actions">
        <FileButton label="Add the targets" onFiles={addFiles} />
        <button type="button" class="link" onClick={() => changeTargets(results, { target: undefined })}>
          Use a rule instead
        </button>
      </div>
    </div>
  );
}

export function TargetRule({ results }: { results: Results }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { report } = results;
  if (!report.students.targets)
    return choices.value.target === GIVEN_TARGETS && !report.simulated ? (
      <TargetFileWanted results={results} />
    ) : null;
  const { about, notes } = report.students.targets;
  const rules = TARGET_RULES.filter(({ id }) => about.offered.includes(id));
  const { path, source } = rules.find(({ id }) => id === about.rule) ?? rules[0];
  return (
    <div class="stack">
      <p class="quiet wide">
        {shownMessage(targetRuleSentence(report) ?? "")}{" "}
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {about.isChosen ? "Change the targets" : "Confirm or change"}
        </button>
      </p>
      {isOpen && (
        <div class="card">
          <div class="toolbar">
            <Select
              label="Rule for targets"
              value={about.rule}
              choices={rules.map(({ id, name }): Choice => [id, name])}
              onChange={(target) => changeTargets(results, { target })}
            />
            {path.kind === "steps" && !path.yearsByLevel && (
              <Select
                label="From first test to exit"
                value={String(about.years)}
                choices={YEARS}
                onChange={(years) =>
                  changeTargets(results, { target: about.rule, targetYears: Number(years) })
                }
              />
            )}
            <button
              type="button"
              class="primary"
              onClick={() => {
                if (!about.isChosen) changeTargets(results, { target: about.rule });
                setOpen(false);
              }}
            >
              This is our rule
            </button>
            {!report.simulated && <FileButton label="Add the state's own targets" onFiles={addFiles} />}
          </div>
          <Sentences
            items={[
              ...notes,
              path.kind === "given" ? [] : `The rule's source is ${source}.`,
              "A file of targets has the columns “student”, and “target level” or “target score”.",
            ].flat()}
          />
        </div>
      )}
    </div>
  );
}
