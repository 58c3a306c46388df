import type { VNode } from "preact";
import type { Discrimination, Horizon } from "../../../analysis/evidence/results.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { baselineVerdict, callsAt, EVEN_ODDS } from "../../wording/evidence.ts";
import { count, decimal, percent } from "../../wording/numbers.ts";

type Measure = [name: string, value: (method: Discrimination) => string];

const evenCalls = (method: Discrimination) => callsAt(method, EVEN_ODDS);

export function TrackRecord({
  heldOut,
  folds,
  lastYear,
}: {
  heldOut: Horizon;
  folds: number;
  lastYear: Horizon | undefined;
}): VNode {
  const { model, baseline } = heldOut;
  const { right, total } = evenCalls(model);
  const measures: Measure[] = [
    [
      `Right, of ${count(total)}`,
      (method) => `${count(evenCalls(method).right)} (${percent(method.accuracy)})`,
    ],
    [`Exits foreseen, of ${count(model.exits)}`, (method) => count(evenCalls(method).exitsCalled)],
    [`Stays foreseen, of ${count(model.stays)}`, (method) => count(evenCalls(method).staysCalled)],
    ["Area under the ROC curve (higher is better)", ({ auc }) => decimal(auc, 3)],
    ["Brier score (lower is better)", ({ brier }) => decimal(brier, 3)],
  ];
  return (
    <Card title="How often the forecasts were right">
      <p class="headline">
        Of {count(total)} forecasts for the next spring, <strong>{count(right)}</strong> were right. A simple
        method got {count(evenCalls(baseline).right)} right.
      </p>
      <p>
        <strong>{baselineVerdict(heldOut)}</strong> For scale, saying that{" "}
        {model.stays >= model.exits ? "nobody" : "everybody"} exits would get{" "}
        {count(Math.max(model.stays, model.exits))} right.
      </p>
      {lastYear && (
        <p>
          With spring {lastYear.to} hidden altogether, {count(evenCalls(lastYear.model).right)} of{" "}
          {count(lastYear.rows)} forecasts for it were right, and the simple method got{" "}
          {count(evenCalls(lastYear.baseline).right)}.
        </p>
      )}
      <DataTable<Measure>
        caption="Exitcast beside the simple method"
        rows={measures}
        columns={[
          { heading: "Measure", cell: ([name]) => name },
          { heading: "Exitcast", cell: ([, value]) => value(model) },
          { heading: "Simple method", cell: ([, value]) => value(baseline) },
        ]}
      />
      <p class="quiet">
        The students were split into {folds} groups. Each group was held out in turn, and forecast from its
        earlier tests by a model that had never seen it. A forecast of 50% or more counts as foreseeing an
        exit. The simple method uses only the last score and the grade.
      </p>
    </Card>
  );
}
