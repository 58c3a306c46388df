import type { VNode } from "preact";
import { coefficientRows } from "../../../analysis/evidence/presentation.ts";
import type { ComparedModel, Comparison, LooScore } from "../../../analysis/evidence/results.ts";
import { coefficientsCsv, modelsCsv } from "../../../analysis/evidence/tables.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Line, type LineKind } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { gatherComparison } from "../../state/evidence.ts";
import { comparisonJob } from "../../state/job.ts";
import type { Results } from "../../state/results.ts";
import { shownMessage } from "../../wording/messages.ts";
import { MODEL_NAMES } from "../../wording/models.ts";
import { count, decimal, NONE } from "../../wording/numbers.ts";
import { Download } from "./download.tsx";
import { curve, DIAGONAL, RocDownload } from "./roc-explorer.tsx";

const LINES: Record<ComparedModel["model"], LineKind> = {
  m1: "cut",
  m2: "comparison",
  m3: "dash-dot",
  m4: "main",
  m5: "broad",
  growth: "fine",
};
const FIGURES = { tpr: "TPR", tnr: "TNR", accuracy: "Accuracy", auc: "ROC area" } as const;

const withSpread = (value: number, spread: number, digits: number): string =>
  `${decimal(value, digits)}\u00a0(${decimal(spread, digits)})`;

const LOO_COLUMNS: Column<LooScore>[] = [
  { heading: "LOOIC (SE)", cell: ({ looic, looicSe }) => withSpread(looic, looicSe, 1) },
  {
    heading: "Above the best (SE)",
    cell: ({ difference }) => withSpread(difference.estimate, difference.se, 1),
  },
  { heading: "Students with a high Pareto k", cell: ({ paretoK }) => count(paretoK.above) },
];

export function ModelComparison({ results }: { results: Results }): VNode {
  const comparison = results.comparison.value;
  return (
    <Card title="Compare the study's models">
      <p class="quiet">
        For researchers: the four models of Matta and Soland, and Exitcast's m5. Their other figures are the
        scores by grade under Cohort, and each student's curve with its chances of exit.
      </p>
      <JobProgress job={comparisonJob} />
      {comparison &&
        ("reason" in comparison ? (
          <p>{shownMessage(comparison.reason)}</p>
        ) : (
          <Tables results={results} comparison={comparison} />
        ))}
      {!comparison && !comparisonJob.progress.value && (
        <div class="actions">
          <button type="button" onClick={() => gatherComparison(results)}>
            Compare the models
          </button>
        </div>
      )}
    </Card>
  );
}

function Tables({ results, comparison }: { results: Results; comparison: Comparison }): VNode {
  const { models, growth, notes } = comparison;
  return (
    <>
      <h3>Leaving out one student at a time: lower is better</h3>
      <DataTable<ComparedModel>
        caption="Models by LOOIC"
        rows={models}
        columns={[
          { heading: "Model", cell: ({ model }) => MODEL_NAMES[model] },
          { heading: "Method", cell: ({ fit }) => fit.model.method, words: true },
          ...LOO_COLUMNS,
        ]}
      />
      <h3>In-sample fit as mean (SD), which is not forecast accuracy</h3>
      <DataTable<ComparedModel>
        caption="In-sample fit of each model"
        rows={models}
        columns={[
          { heading: "Model", cell: ({ model }) => model },
          ...(Object.keys(FIGURES) as (keyof typeof FIGURES)[]).map((figure) => ({
            heading: FIGURES[figure],
            cell: ({ inSample }: ComparedModel) =>
              `${decimal(inSample[figure], 3)} (${decimal(inSample.sd[figure], 3)})`,
          })),
        ]}
      />
      <div class="columns">
        <RocCurves models={models} />
      </div>
      <h3>Linear or quadratic growth</h3>
      {"reason" in growth ? (
        <p>{shownMessage(growth.reason)}</p>
      ) : (
        <>
          <p>
            Under {growth.model}, {growth.preferred} growth is preferred. The quadratic must lead by two
            standard errors.
          </p>
          <DataTable<(typeof growth.shapes)[number]>
            caption="Growth curves by LOOIC"
            rows={growth.shapes}
            columns={[
              { heading: "Terms", cell: ({ growth: terms }) => <code>{terms}</code> },
              ...LOO_COLUMNS,
            ]}
          />
        </>
      )}
      <Disclosure label="Every model's estimates, as mean (SD)">
        <DataTable
          caption="Estimates of each model"
          rows={coefficientRows(models)}
          columns={[
            { heading: "Parameter", cell: ({ name }) => <code>{name}</code> },
            ...models.map(({ model }, index) => ({
              heading: model,
              cell: ({ byModel }: ReturnType<typeof coefficientRows>[number]) => {
                const one = byModel[index];
                return one ? withSpread(one.estimate, one.sd ?? Number.NaN, 2) : NONE;
              },
            })),
          ]}
        />
      </Disclosure>
      <Sentences items={notes.filter((note) => !results.report.notes.includes(note))} />
      <div class="actions">
        <Download results={results} what="model comparison" csv={() => modelsCsv(comparison)} />
        <Download results={results} what="all estimates" csv={() => coefficientsCsv(comparison)} />
      </div>
    </>
  );
}

function RocCurves({ models }: { models: ComparedModel[] }): VNode {
  const areas = models.map(({ model, inSample }) => `${model} ${decimal(inSample.auc, 3)}`).join(", ");
  return (
    <figure>
      <Plot
        summary={`In-sample ROC curves. Areas: ${areas}.`}
        name="ROC curves of the models"
        height={360}
        x={shareAxis("False positive rate, in-sample")}
        y={shareAxis("True positive rate")}
      >
        {(frame) => (
          <>
            <Line frame={frame} kind="guide" data={DIAGONAL} />
            {models.toReversed().map(({ model, inSample }) => (
              <Line key={model} frame={frame} kind={LINES[model]} data={[...curve(inSample), [0, 0]]} />
            ))}
          </>
        )}
      </Plot>
      <Key
        entries={[
          ...models.map(({ model }): [LineKind, string] => [LINES[model], model]),
          ["guide", "Guessing"],
        ]}
      />
      <RocDownload
        name="the models"
        curves={Object.fromEntries(models.map(({ model, inSample }) => [model, inSample]))}
      />
    </figure>
  );
}
