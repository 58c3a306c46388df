import type { VNode } from "preact";
import builtInCuts from "../../../../public/elpa21-cuts.csv?raw";
import cutsTemplate from "../../../../public/template-cuts.csv?raw";
import { DOMAINS, gradeLabel } from "../../../io/cohort.ts";
import type { Cuts, DomainCuts } from "../../../io/cuts.ts";
import type { Reading } from "../../../worker/messages.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { saveCsv } from "../../save-file.ts";
import { addFiles } from "../../state/draft.ts";
import { score } from "../../wording/numbers.ts";
import { capitalised } from "../../wording/students.ts";

function gradesOf({ grades: [lowest, highest] }: Reading): number[] {
  return Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step);
}

function levelsOf({ rows }: DomainCuts, grade: number, domain: string): number[] | undefined {
  return rows.find((row) => row.grade === grade && row.domain === domain)?.lowestScores;
}

function covers(cuts: Cuts, grade: number): boolean {
  return cuts.kind === "score"
    ? cuts.byGrade.has(grade)
    : DOMAINS.every((domain) => levelsOf(cuts, grade, domain));
}

function sourcesOf(cuts: Cuts, grades: number[]): string {
  if (cuts.kind === "score") return cuts.source;
  return [
    ...new Set(cuts.rows.filter(({ grade }) => grades.includes(grade)).map(({ source }) => source)),
  ].join("; ");
}

export function CutsCard({ reading, fileName }: { reading: Reading; fileName: string | null }): VNode {
  const { cuts, hasDomains } = reading;
  return (
    <Card title="Cut scores">
      {cuts ? (
        <CutsInUse cuts={cuts} grades={gradesOf(reading)} fileName={fileName} />
      ) : (
        <p>
          None were given, so Exitcast learns from the file which scores lead to exit. If you know the score
          that a student needs in each grade, you can add it.
        </p>
      )}
      {fileName === null && !reading.simulated && (
        <div class="actions">
          <FileButton label="Add a cut score file" onFiles={addFiles} />
          {hasDomains ? (
            <button type="button" class="link" onClick={() => saveCsv("elpa21-cuts.csv", builtInCuts)}>
              Download the built-in cuts, to add to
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

function CutsInUse({
  cuts,
  grades,
  fileName,
}: {
  cuts: Cuts;
  grades: number[];
  fileName: string | null;
}): VNode {
  const gaps = grades.filter((grade) => !covers(cuts, grade)).map(gradeLabel);
  const sources = sourcesOf(cuts, grades);
  const columns =
    cuts.kind === "score"
      ? [
          {
            heading: "Lowest score that exits",
            cell: (grade: number) => score(cuts.byGrade.get(grade) ?? null),
          },
        ]
      : DOMAINS.map((domain) => ({
          heading: capitalised(domain),
          cell: (grade: number) => levelsOf(cuts, grade, domain)?.join(" · ") ?? "Unknown",
        }));
  return (
    <>
      <p>
        {fileName === null
          ? "The built-in ELPA21 cut scores are used."
          : `The cut scores in ${fileName} are used.`}
        {sources && sources !== fileName && ` Source: ${sources}.`}
      </p>
      {gaps.length > 0 && (
        <p class="notice">
          Some cut scores are missing for {gaps.length === 1 ? "grade" : "grades"} {gaps.join(", ")}. Exitcast
          does not guess them, so results there will be incomplete. To fill the gap, use a cut score file that
          covers every grade.
        </p>
      )}
      <Disclosure label="The cut scores by grade">
        {cuts.kind === "domains" && (
          <p class="quiet">Each cell has the lowest scores of levels 2, 3, 4 and 5.</p>
        )}
        <DataTable<number>
          caption="Cut scores by grade"
          rows={grades}
          columns={[{ heading: "Grade", cell: gradeLabel }, ...columns]}
        />
      </Disclosure>
    </>
  );
}
