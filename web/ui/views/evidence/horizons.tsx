import type { VNode } from "preact";
import type { Evaluation } from "../../../analysis/evidence/results.ts";
import { calibrationCsv, horizonsCsv, yearsCsv } from "../../../analysis/evidence/tables.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { holdOutStudents } from "../../state/evidence.ts";
import { evidenceJob } from "../../state/job.ts";
import type { Results } from "../../state/results.ts";
import {
  callsAt,
  closerMethod,
  datedHorizons,
  EVEN_ODDS,
  type NamedHorizon,
  pooledHorizons,
  withInterval,
} from "../../wording/evidence.ts";
import { count, decimal } from "../../wording/numbers.ts";
import { Download } from "./download.tsx";

const threeDigits = (value: number): string => decimal(value, 3);

const COLUMNS: Column<NamedHorizon>[] = [
  { heading: "Test", cell: ({ name }) => name },
  { heading: "Forecasts", cell: ({ horizon }) => count(horizon.rows) },
  { heading: "Exitcast right", cell: ({ horizon }) => count(callsAt(horizon.model, EVEN_ODDS).right) },
  {
    heading: "Simple method right",
    cell: ({ horizon }) => count(callsAt(horizon.baseline, EVEN_ODDS).right),
  },
  { heading: '"Nobody exits" right', cell: ({ horizon }) => count(horizon.model.stays) },
  { heading: "Whose chances were closer", cell: ({ horizon }) => closerMethod(horizon), words: true },
];

export function Horizons({ results, evaluation }: { results: Results; evaluation: Evaluation }): VNode {
  const pooled = pooledHorizons(evaluation);
  const dated = datedHorizons(evaluation);
  const measures = [...pooled, ...dated].flatMap(({ name, horizon }) =>
    Object.entries({
      Exitcast: horizon.model.intervals,
      "Simple method": horizon.baseline.intervals,
      "Exitcast's lead": horizon.gain,
      ...(horizon.reference && { "The reference alone": horizon.reference.intervals }),
    }).map(([method, skill]) => ({ name, method, ...skill })),
  );
  const { verdictFrom, heldOutStudents } = evaluation;
  return (
    <Card title="Further ahead">
      <DataTable caption="Forecasts that were right, by how far ahead" rows={pooled} columns={COLUMNS} />
      {dated.length > 0 && (
        <Disclosure label="Year by year">
          <DataTable caption="Forecasts that were right, year by year" rows={dated} columns={COLUMNS} />
        </Disclosure>
      )}
      <Disclosure label="ROC area and Brier score, with 90% intervals">
        <DataTable
          caption="ROC area and Brier score"
          rows={measures}
          columns={[
            { heading: "Test", cell: ({ name }) => name },
            { heading: "Method", cell: ({ method }) => method, words: true },
            { heading: "ROC area", cell: ({ auc }) => withInterval(auc, threeDigits) },
            { heading: "Brier score", cell: ({ brier }) => withInterval(brier, threeDigits) },
          ]}
        />
        <p class="quiet">
          Students who left before the last spring are allowed for by weighting those who stayed.
        </p>
        <div class="actions">
          <Download results={results} what="track record" csv={() => horizonsCsv(evaluation)} />
          <Download results={results} what="calibration" csv={() => calibrationCsv(evaluation)} />
          {dated.length > 0 && (
            <Download results={results} what="past years" csv={() => yearsCsv(evaluation)} />
          )}
          {verdictFrom === "pastYears" && heldOutStudents.horizons.length === 0 && (
            <button type="button" onClick={() => holdOutStudents(results)}>
              Also test on held-out students
            </button>
          )}
        </div>
        <JobProgress job={evidenceJob} />
      </Disclosure>
    </Card>
  );
}
