import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Discrimination } from "../../../analysis/evidence/results.ts";
import { rocPointsCsv } from "../../../analysis/evidence/roc-points.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Dots, Line, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { asFileName } from "../../save-file.ts";
import { downloadTable } from "../../state/evidence.ts";
import { results } from "../../state/results.ts";
import { callsAt, EVEN_ODDS } from "../../wording/evidence.ts";
import { count, decimal, percent } from "../../wording/numbers.ts";

export const DIAGONAL: Point[] = [
  [0, 0],
  [1, 1],
];

interface RocProps {
  /** What the curve is of. It keeps the controls of two explorers apart for a screen reader. */
  name: string;
  model: Discrimination;
  baseline?: Discrimination;
}

export function curve({ roc, exits, stays }: Discrimination): Point[] {
  return roc.map(({ truePositives, falsePositives }) => [
    falsePositives / (stays || 1),
    truePositives / (exits || 1),
  ]);
}

export function RocDownload({
  name,
  curves,
}: {
  name: string;
  curves: Record<string, Discrimination>;
}): VNode {
  const save = (): void => {
    if (results.value) downloadTable(results.value, asFileName(`ROC points, ${name}`), rocPointsCsv(curves));
  };
  return (
    <div class="save-chart">
      <button type="button" class="link" aria-label={`Download the points, ${name}`} onClick={save}>
        Download the points
      </button>
    </div>
  );
}

export function RocExplorer({ name, model, baseline }: RocProps): VNode {
  const [threshold, setThreshold] = useState(EVEN_ODDS);
  const slider = useId();
  const calls = callsAt(model, threshold);
  const points = curve(model);
  const beside = baseline ? `, against ${decimal(baseline.auc, 3)} for the simple method` : "";
  const summary = `The area under the curve is ${decimal(model.auc, 3)}${beside}. Guessing gives 0.5, and never being wrong gives 1.`;
  return (
    <div class="columns">
      <figure>
        <Plot
          summary={`ROC curve, ${name}. ${summary}`}
          name={`ROC curve, ${name}`}
          height={360}
          x={shareAxis("Stays wrongly called exits")}
          y={shareAxis("Exits rightly called")}
        >
          {(frame) => (
            <>
              <Line frame={frame} kind="guide" data={DIAGONAL} />
              {baseline && <Line frame={frame} kind="comparison" data={[...curve(baseline), [0, 0]]} />}
              <Line frame={frame} kind="main" data={[...points, [0, 0]]} />
              <Dots frame={frame} kind="observed" data={[points[threshold]]} />
            </>
          )}
        </Plot>
        <Key
          entries={[
            ["main", "Exitcast"],
            baseline !== undefined && ["comparison", "Simple method"],
            ["guide", "Guessing"],
            ["observed", "Your threshold"],
          ]}
        />
        <RocDownload name={name} curves={{ exitcast: model, ...(baseline && { simple: baseline }) }} />
        <figcaption>{summary}</figcaption>
      </figure>
      <div class="stack">
        <div class="field">
          <label for={slider}>
            <span class="visually-hidden">Threshold, {name}. </span>Call it an exit at a chance of {threshold}
            % or more
          </label>
          <input
            id={slider}
            type="range"
            min={0}
            max={100}
            value={threshold}
            aria-valuetext={`${threshold}%`}
            onInput={(event) => setThreshold(event.currentTarget.valueAsNumber)}
          />
        </div>
        <DataTable
          caption={`Calls and outcomes, ${name}`}
          rows={[
            { call: "Called an exit", exited: calls.exitsCalled, stayed: calls.staysMissed },
            { call: "Called a stay", exited: calls.exitsMissed, stayed: calls.staysCalled },
          ]}
          columns={[
            { heading: "Call", cell: ({ call }) => call },
            { heading: "Exited", cell: ({ exited }) => count(exited) },
            { heading: "Stayed", cell: ({ stayed }) => count(stayed) },
          ]}
        />
        <p role="status">
          This catches {percent(calls.exitsCalled / model.exits)} of exits (the true positive rate) and{" "}
          {percent(calls.staysCalled / model.stays)} of stays (the true negative rate). In all,{" "}
          {percent(calls.right / calls.total)} of calls are right.
        </p>
      </div>
    </div>
  );
}
