import type { VNode } from "preact";
import cutsTemplate from "../../../../public/template-cuts.csv?raw";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { indices } from "../../../base/arrays.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { sourcesOf } from "../../../standards/cuts.ts";
import { coversGrade } from "../../../standards/periods.ts";
import { judgedMeasuresOf } from "../../../standards/standard.ts";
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

export function CutsCard({ reading, fileName }: { reading: CohortOverview; fileName: string | null }): VNode {
  const { cuts, cutNotes, hasExits, simulated, account, standard, years } = reading;
  const canBeNamed =
    !simulated && account.tests.length === 1 && account.files.every(({ layout }) => layout === null);
  const hasOverall = judgedMeasuresOf(standard).includes("score");
  const mayHaveNewScale = !simulated && hasOverall && !standard.id;
  const asksRule = hasOverall && fileName === null;
  const latest = cuts.at(-1);
  const grades = indices(reading.grades[1] + 1, reading.grades[0]);
  const gaps = latest ? grades.filter((grade) => !coversGrade(standard, latest, grade)).map(gradeLabel) : [];
  const sources = sourcesOf(latest?.cuts.filter(({ grade }) => grades.includes(grade)) ?? []).join("; ");
  return (
    <Card title="State and exit rule">
      <p class={latest || hasExits ? undefined : "notice"}>{summaryOf(reading, fileName)}</p>
      <div class="toolbar">
        <StateField reading={reading} />
        {asksRule && <ExitRuleField reading={reading} />}
      </div>
      {asksRule && <RuleDetails reading={reading} />}
      {reading.exitRecords !== null && <p>{reading.exitRecords}</p>}
      {canBeNamed && <TestFields inUse={account.tests[0].test} />}
      {mayHaveNewScale && years && years[1] > years[0] && <NewScaleField years={years} />}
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
