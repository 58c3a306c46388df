import type { VNode } from "preact";
import cutsTemplate from "../../../../public/template-cuts.csv?raw";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { type Cuts, coversGrade, requirementIn } from "../../../cohort/cuts.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { saveCsv } from "../../save-file.ts";
import { addFiles } from "../../state/add-files.ts";
import { downloadCuts, latestInputs } from "../../state/draft.ts";
import { CutsEditor } from "./cuts-editor.tsx";
import { ExitRuleFields } from "./exit-rule-fields.tsx";
import { NewScaleField, TestFields } from "./test-fields.tsx";

function gradesOf({ grades: [lowest, highest] }: CohortOverview): number[] {
  return Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step);
}

function sourcesOf(cuts: Cuts, grades: number[]): string {
  const rows = cuts.kind === "score" ? [cuts] : cuts.rows.filter(({ grade }) => grades.includes(grade));
  return [...new Set(rows.flatMap(({ source }) => source.split("; ")))].join("; ");
}

function summaryOf({ cuts, hasDomains, hasExits }: CohortOverview, fileName: string | null): string {
  if (fileName !== null) return `The cut scores in ${fileName} are used.`;
  if (hasDomains) return "A student is Proficient with level 4 or 5 in every domain that is not exempt.";
  if (requirementIn(cuts))
    return "Forecasts and targets aim at this exit rule, so check that it is your state's.";
  if (cuts) return "A student meets the exit rule by reaching the grade's cut score.";
  return hasExits
    ? "None were given, so Exitcast learns from the file which scores lead to exit. If you know the score that a student needs in each grade, you can add it."
    : "The files do not say who exited, so there will be no forecasts until you give an exit rule or cut scores here, or add a roster with exit dates.";
}

export function CutsCard({ reading, fileName }: { reading: CohortOverview; fileName: string | null }): VNode {
  const { cuts, cutNotes, hasDomains, hasExits, simulated, account, definition, years } = reading;
  const canBeNamed =
    !simulated && account.tests.length === 1 && account.files.every(({ layout }) => layout === null);
  const mayHaveNewScale = !simulated && !hasDomains && !definition.id;
  const grades = gradesOf(reading);
  const gaps = cuts ? grades.filter((grade) => !coversGrade(cuts, grade)).map(gradeLabel) : [];
  const sources = cuts && sourcesOf(cuts, grades);
  return (
    <Card title="Cut scores">
      <p class={cuts || hasExits || hasDomains ? undefined : "notice"}>{summaryOf(reading, fileName)}</p>
      {reading.exitRecords !== null && <p>{reading.exitRecords}</p>}
      {canBeNamed && <TestFields inUse={account.tests[0].test} />}
      {!hasDomains && fileName === null && <ExitRuleFields reading={reading} />}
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
      <Disclosure label="See or edit the cut scores by grade">
        <CutsEditor reading={reading} grades={grades} />
      </Disclosure>
      {!simulated && (
        <div class="actions">
          {fileName === null && <FileButton label="Add a cut score file" onFiles={addFiles} />}
          {cuts ? (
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
