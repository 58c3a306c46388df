import type { ComponentChildren, VNode } from "preact";
import cutsTemplate from "../../../../public/template-cuts.csv?raw";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { indices } from "../../../base/arrays.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { sourcesOf } from "../../../standards/cuts.ts";
import { kindOf } from "../../../standards/kinds.ts";
import { coversGrade } from "../../../standards/periods.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { saveCsv } from "../../save-file.ts";
import { addFiles } from "../../state/add-files.ts";
import { downloadCuts, latestInputs } from "../../state/draft.ts";
import { CutsEditor } from "./cuts-editor.tsx";
import { ExitRuleField, RuleDetails } from "./exit-rule-fields.tsx";
import { StateField, StateSources } from "./state-fields.tsx";
import { NewScaleField, TestFields } from "./test-fields.tsx";

function summaryOf({ cuts, standard, hasExits, state }: CohortOverview, fileName: string | null): string {
  if (fileName !== null) return `The cut scores in ${fileName} are used.`;
  if (standard.rule) return "Forecasts and targets aim at this exit rule, so check that it is your state's.";
  if (cuts.length > 0) return "A student meets the exit rule by reaching the grade's cut score.";
  if (!hasExits && state)
    return "Forecasts need an exit rule. Choose the overall level that exits, or give cut scores.";
  return hasExits
    ? "None were given, so Exitcast learns from the file which scores lead to exit. If you know the score that a student needs in each grade, you can add it."
    : "Choose your state, and its exit rule will follow. Forecasts need that, or cut scores, or a roster with exit dates.";
}

/** What the user may choose for a test that has an overall score. */
function overallFieldsOf(
  reading: CohortOverview,
  fileName: string | null,
): Record<string, ComponentChildren> {
  const { simulated, standard, years } = reading;
  return {
    rule: fileName === null && <ExitRuleField reading={reading} />,
    details: fileName === null && <RuleDetails reading={reading} />,
    newScale: !simulated && !standard.id && years && years[1] > years[0] && <NewScaleField years={years} />,
  };
}

export function CutsCard({ reading, fileName }: { reading: CohortOverview; fileName: string | null }): VNode {
  const { cuts, cutNotes, hasExits, simulated, account, standard } = reading;
  const canBeNamed =
    !simulated && account.tests.length === 1 && account.files.every(({ layout }) => layout === null);
  const fields = kindOf(standard).name === "overall" ? overallFieldsOf(reading, fileName) : {};
  const latest = cuts.at(-1);
  const grades = indices(reading.grades[1] + 1, reading.grades[0]);
  const gaps = latest ? grades.filter((grade) => !coversGrade(standard, latest, grade)).map(gradeLabel) : [];
  const sources = sourcesOf(latest?.cuts.filter(({ grade }) => grades.includes(grade)) ?? []).join("; ");
  return (
    <Card title="State and exit rule">
      <p class={latest || hasExits ? undefined : "notice"}>{summaryOf(reading, fileName)}</p>
      <div class="toolbar">
        <StateField reading={reading} />
        {fields.rule}
      </div>
      {fields.details}
      {reading.exitRecords !== null && <p>{reading.exitRecords}</p>}
      {canBeNamed && <TestFields inUse={account.tests[0].test} />}
      {fields.newScale}
      <Sentences items={cutNotes} />
      {sources && sources !== fileName && <p class="quiet">Sources: {sources}.</p>}
      {gaps.length > 0 && (
        <p class="notice">
          Some cut scores are missing for {gaps.length === 1 ? "grade" : "grades"} {gaps.join(", ")}, and the
          files have no levels there to estimate them from. Results in{" "}
          {gaps.length === 1 ? "that grade" : "those grades"} will be incomplete unless you type the cuts in
          below.
        </p>
      )}
      <StateSources reading={reading} />
      <Disclosure label="See or edit the cut scores by grade">
        <CutsEditor reading={reading} grades={grades} />
      </Disclosure>
      {!simulated && (
        <div class="actions">
          {fileName === null && <FileButton label="Add a cut score file" onFiles={addFiles} />}
          {latest ? (
            <button type="button" class="link" onClick={() => downloadCuts(latestInputs())}>
              Download these cut scores
            </button>
          ) : (
            <button type="button" class="link" onClick={() => saveCsv("template-cuts.csv", cutsTemplate)}>
              Download a template for it
            </button>
          )}
        </div>
      )}
    </Card>
  );
}
