import type { VNode } from "preact";
import type { CalibratedItem, Calibration } from "../../../analysis/irt/calibrate.ts";
import { calibrationCsv } from "../../../analysis/irt/exports.ts";
import { indices } from "../../../base/arrays.ts";
import { capitalised, countOf } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Figures } from "../../parts/figures.tsx";
import { saveCsv, saveFile } from "../../save-file.ts";
import { count, decimal } from "../../wording/numbers.ts";
import { estimate, LongTable } from "./long-table.tsx";

function itemColumns({ dimensions, items }: Calibration): (Column<CalibratedItem> | false)[] {
  const steps = indices(Math.max(...items.map(({ intercepts }) => intercepts.length)));
  return [
    { heading: "Item", cell: ({ item }) => item },
    ...dimensions.map(
      (name, d): Column<CalibratedItem> => ({
        heading: `Slope on ${name}`,
        cell: ({ slopes, se }) => estimate(slopes[d] || null, se.slopes[d], 2),
      }),
    ),
    ...steps.map(
      (step): Column<CalibratedItem> => ({
        heading: `Intercept ${step + 1}`,
        cell: ({ intercepts, se }) => estimate(intercepts[step], se.intercepts[step], 2),
      }),
    ),
    items.some(({ guessing }) => guessing > 0) && {
      heading: "Guessing",
      cell: ({ guessing, se }) => estimate(guessing || null, se.guessing, 2),
    },
    { heading: "Categories", words: true, cell: ({ categories, reason }) => reason ?? categories.join(", ") },
  ];
}

function dimensionColumns({ dimensions, means, sds, correlations, se }: Calibration): Column<number>[] {
  return [
    { heading: "Dimension", cell: (d) => capitalised(dimensions[d]) },
    { heading: "Mean", cell: (d) => estimate(means[d], se.means[d], 2) },
    { heading: "SD", cell: (d) => estimate(sds[d], se.sds[d], 2) },
    ...dimensions.slice(0, -1).map(
      (name, other): Column<number> => ({
        heading: `Correlation with ${name}`,
        cell: (d) => (other < d ? estimate(correlations[d][other], se.correlations[d][other], 2) : ""),
      }),
    ),
  ];
}

export function CalibrationCard({ calibration }: { calibration: Calibration }): VNode {
  const { dimensions, items, students, parameters, logLikelihood, warning } = calibration;
  return (
    <Card title="Calibration">
      {warning && (
        <p class="notice" role="alert">
          <strong>Do not use these estimates.</strong> {warning}
        </p>
      )}
      <Figures
        figures={[
          { label: "Test takers", value: count(students) },
          {
            label: "Items calibrated",
            value: count(items.filter(({ reason }) => !reason).length),
            detail: countOf(dimensions.length, "dimension"),
          },
          {
            label: "Log-likelihood",
            value: decimal(logLikelihood, 1),
            detail: countOf(parameters, "parameter"),
          },
        ]}
      />
      {dimensions.length > 1 && (
        <DataTable
          caption="Dimensions and their correlations"
          columns={dimensionColumns(calibration)}
          rows={indices(dimensions.length)}
        />
      )}
      <Disclosure label="Item parameters">
        <p class="quiet">
          A steeper slope tells test takers apart better. A higher intercept is easier to reach. Each has its
          standard error.
        </p>
        <LongTable
          caption="Item parameters"
          noun="item"
          nameOf={({ item }) => item}
          columns={itemColumns(calibration)}
          rows={items}
        />
      </Disclosure>
      {!warning && (
        <div class="actions">
          <button
            type="button"
            onClick={() => saveFile("calibration.json", JSON.stringify(calibration), "application/json")}
          >
            Save the calibration
          </button>
          <button type="button" onClick={() => saveCsv("items.csv", calibrationCsv(calibration))}>
            Download the items as CSV
          </button>
        </div>
      )}
    </Card>
  );
}
