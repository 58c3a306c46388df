import type { VNode } from "preact";
import type { Evaluation, Horizon } from "../../../analysis/evidence/results.ts";
import { calibrationCsv, horizonsCsv } from "../../../analysis/evidence/tables.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import type { Results } from "../../state/results.ts";
import { callsAt, closerMethod, EVEN_ODDS, horizonName, withInterval } from "../../wording/evidence.ts";
import { count, decimal } from "../../wording/numbers.ts";
import { Download } from "./download.tsx";

const threeDigits = (value: number): string => decimal(value, 3);

export function Horizons({ results, evaluation }: { results: Results; evaluation: Evaluation }): VNode {
  const { heldOutStudents, heldOutYear, notes } = evaluation;
  const horizons = [...heldOutStudents.horizons, ...heldOutYear.horizons];
  const [noYear] = heldOutYear.horizons.length === 0 ? heldOutYear.skipped : [];
  const measures = horizons.flatMap((horizon) =>
    Object.entries({
      Exitcast: horizon.model.intervals,
      "Simple method": horizon.baseline.intervals,
      "Exitcast's lead": horizon.gain,
    }).map(([method, skill]) => ({ horizon, method, ...skill })),
  );
  return (
    <Card title="Further ahead, and in a year not yet seen">
      <p>
        {noYear
          ? `The last year could not be held out. ${noYear.reason}`
          : "The harder test hides the last year altogether, as next spring is hidden now. Years differ, so expect real forecasts to do about as well as those dated rows."}
      </p>
      <DataTable<Horizon>
        caption="Forecasts that were right, by how far ahead"
        rows={horizons}
        columns={[
          { heading: "Test", cell: horizonName },
          { heading: "Forecasts", cell: ({ rows }) => count(rows) },
          { heading: "Exitcast right", cell: ({ model }) => count(callsAt(model, EVEN_ODDS).right) },
          {
            heading: "Simple method right",
            cell: ({ baseline }) => count(callsAt(baseline, EVEN_ODDS).right),
          },
          { heading: "Whose chances were closer", cell: closerMethod, words: true },
        ]}
      />
      <Sentences items={notes} />
      <Disclosure label="ROC area and Brier score, with 90% intervals">
        <DataTable
          caption="ROC area and Brier score"
          rows={measures}
          columns={[
            { heading: "Test", cell: ({ horizon }) => horizonName(horizon) },
            { heading: "Method", cell: ({ method }) => method, words: true },
            { heading: "ROC area", cell: ({ auc }) => withInterval(auc, threeDigits) },
            { heading: "Brier score", cell: ({ brier }) => withInterval(brier, threeDigits) },
          ]}
        />
        <p class="quiet">
          Students who left before the last spring are allowed for by weighting those who stayed. These fits
          use Laplace's method.
        </p>
        <div class="actions">
          <Download results={results} what="track record" csv={() => horizonsCsv(evaluation)} />
          <Download results={results} what="calibration" csv={() => calibrationCsv(evaluation)} />
        </div>
      </Disclosure>
    </Card>
  );
}
