import type { VNode } from "preact";
import type { GradeSummary } from "../../../analysis/planning/cohort-summary.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { gradeAxis, shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Columns, Dots, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { chance, chanceRange } from "../../wording/chances.ts";
import { count, NONE, percent } from "../../wording/numbers.ts";
import { gradeName } from "../../wording/students.ts";

const exitShare = ({ exits, outcomes }: GradeSummary): number => exits / outcomes;

export function ExitsByGrade({ grades }: { grades: GradeSummary[] }): VNode | null {
  const known = grades.filter(({ outcomes }) => outcomes > 0);
  if (known.length === 0) return null;
  const modelled = known.some(({ hazard }) => hazard !== null);
  const peak = known.reduce((best, grade) => (exitShare(grade) > exitShare(best) ? grade : best));
  const summary =
    peak.exits === 0
      ? "Nobody in the file has exited."
      : `Exit was most common in ${gradeName(peak.grade)}, where ${count(peak.exits)} of ${count(peak.outcomes)} exited.`;
  const highest = Math.max(0.1, exitShare(peak), ...known.map(({ hazard }) => hazard?.high ?? 0));
  return (
    <Card title="Exit by grade">
      <p class="quiet">
        Of the students who were still English learners in a grade, the share who exited that spring.
        Researchers call this the hazard.
      </p>
      <figure>
        <Plot
          summary={`The share who exit in each grade. ${summary}`}
          height={280}
          x={gradeAxis(known)}
          y={shareAxis("Share who exit", Math.ceil(highest * 10) / 10)}
        >
          {(frame) => (
            <>
              <Columns
                frame={frame}
                kind="bar"
                data={known.map((row) => [row.grade, { low: 0, high: exitShare(row) }])}
              />
              <Whiskers frame={frame} data={known.map(({ grade, hazard }) => [grade, hazard])} />
              <Dots
                frame={frame}
                kind="estimated"
                data={known.map(({ grade, hazard }) => [grade, hazard?.estimate])}
              />
            </>
          )}
        </Plot>
        <Key
          entries={[
            ["bar", "What happened"],
            modelled && ["estimated", "The model's chance, with its range"],
          ]}
        />
        <figcaption>{summary}</figcaption>
      </figure>
      <Disclosure label="Exits as a table">
        <DataTable<GradeSummary>
          caption="Exits by grade"
          rows={known}
          columns={[
            { heading: "Grade", cell: ({ grade }) => gradeLabel(grade) },
            { heading: "Known outcomes", cell: ({ outcomes }) => count(outcomes) },
            { heading: "Exits", cell: ({ exits }) => count(exits) },
            { heading: "Share", cell: (row) => percent(exitShare(row)) },
            modelled && {
              heading: "Model's chance",
              cell: ({ hazard }) => (hazard ? chance(hazard.estimate) : NONE),
            },
            modelled && { heading: "Range", cell: ({ hazard }) => (hazard ? chanceRange(hazard) : NONE) },
          ]}
        />
      </Disclosure>
    </Card>
  );
}
