import type { VNode } from "preact";
import type { GradeSummary } from "../../../analysis/planning/cohort-summary.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { rangeOrNull } from "../../../engine/matrices.ts";
import type { Range, Ranges } from "../../../engine/values.ts";
import { gradeAxis, shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Columns, Dots, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card, Folded } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { reportFailure } from "../../state/failure.ts";
import { kept } from "../../state/kept.ts";
import type { Results } from "../../state/results.ts";
import { chance, chanceRange } from "../../wording/chances.ts";
import { count, NONE, percent } from "../../wording/numbers.ts";
import { gradeName } from "../../wording/students.ts";

type Row = GradeSummary & { hazard: Range | null };

const exitShare = ({ exits, outcomes }: GradeSummary): number => exits / outcomes;

/** The model's chances take seconds for a state, so they are asked for when the card is first opened. */
export function ExitsByGrade({ results }: { results: Results }): VNode | null {
  const [hazards, setHazards] = kept<Ranges | null | "unasked" | "asked">(
    results.worker,
    "hazards",
    "unasked",
  );
  const known = results.report.grades.filter(({ outcomes }) => outcomes > 0);
  if (known.length === 0) return null;
  const ask = (): void => {
    if (hazards !== "unasked") return;
    setHazards("asked");
    results.worker.service.modelsHazard().then(setHazards, (error) => {
      setHazards(null);
      reportFailure(error);
    });
  };
  return (
    <Folded gist="All schools, in past springs" onOpen={ask}>
      <Card title="Exit by grade">
        {typeof hazards === "string" ? (
          <p class="quiet working">Working it out…</p>
        ) : (
          <Shares
            known={known.map((row) => ({ ...row, hazard: hazards && rangeOrNull(hazards, row.grade) }))}
          />
        )}
      </Card>
    </Folded>
  );
}

function Shares({ known }: { known: Row[] }): VNode {
  const modelled = known.some(({ hazard }) => hazard !== null);
  const peak = known.reduce((best, grade) => (exitShare(grade) > exitShare(best) ? grade : best));
  const summary =
    peak.exits === 0
      ? "Nobody in the file has exited."
      : `Exit was most common in ${gradeName(peak.grade)}, where ${count(peak.exits)} of ${count(peak.outcomes)} exited.`;
  const highest = Math.max(0.1, exitShare(peak), ...known.map(({ hazard }) => hazard?.high ?? 0));
  return (
    <>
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
        <DataTable<Row>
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
    </>
  );
}
