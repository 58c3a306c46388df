import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Curves } from "../../../analysis/irt/curves.ts";
import { capitalised } from "../../../base/wording.ts";
import { type Axis, scoreAxis, shareAxis } from "../../charts/axis.ts";
import { Line, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { decimal } from "../../wording/numbers.ts";

const HEIGHT = 280;
const ABILITY: Axis = {
  title: "Ability",
  domain: [-4, 4],
  ticks: [-4, -2, 0, 2, 4].map((value) => ({ value, label: decimal(value, 0) })),
};

const peakOf = (values: number[]): number => values.indexOf(Math.max(...values));
const byPlace = (names: string[]): Choice[] => names.map((name, index) => [String(index), name]);
const points = (abilities: number[], values: number[]): Point[] =>
  values.map((value, at) => [abilities[at], value]);

function ItemCurves({ abilities, items }: Curves): VNode {
  const [chosen, setChosen] = useState("0");
  const { item, categories, chances } = items[Number(chosen)];
  const likeliest = abilities.map((_, at) => categories[peakOf(chances.map((curve) => curve[at]))]);
  const changes = likeliest.flatMap((label, at) =>
    at > 0 && label !== likeliest[at - 1] ? `${label} from about ${decimal(abilities[at], 1)}` : [],
  );
  const summary = `On ${item}, the likeliest score is ${[`${likeliest[0]} at the lowest abilities`, ...changes].join(", then ")}.`;
  return (
    <figure>
      <Select
        label="Item"
        value={chosen}
        choices={byPlace(items.map((own) => own.item))}
        onChange={setChosen}
      />
      <Plot summary={summary} height={HEIGHT} x={ABILITY} y={shareAxis("Chance of each score")}>
        {(frame) =>
          chances.map((curve, index) => {
            // The outer curves peak at the frame, where a label would be cut off.
            const at = Math.min(abilities.length - 3, Math.max(2, peakOf(curve)));
            return (
              <g key={index}>
                <Line
                  frame={frame}
                  kind={index % 2 === 0 ? "comparison" : "main"}
                  curve="smooth"
                  data={points(abilities, curve)}
                />
                <text
                  class="label"
                  x={frame.x(abilities[at])}
                  y={frame.y(curve[at]) - 8}
                  text-anchor="middle"
                >
                  {categories[index]}
                </text>
              </g>
            );
          })
        }
      </Plot>
      <figcaption>{summary}</figcaption>
    </figure>
  );
}

function InformationCurve({ abilities, information, dimensions }: Curves & { dimensions: string[] }): VNode {
  const [chosen, setChosen] = useState("0");
  const curve = information[Number(chosen)];
  const peak = peakOf(curve);
  const summary = `The ${dimensions[Number(chosen)]} items measure best near an ability of ${decimal(abilities[peak], 1)}, where their information is ${decimal(curve[peak], 1)}.`;
  const axis = scoreAxis("Information", [0, ...information.map((own) => Math.max(...own))]);
  return (
    <figure>
      <Select
        label="Dimension"
        value={chosen}
        choices={byPlace(dimensions.map(capitalised))}
        onChange={setChosen}
      />
      <Plot summary={summary} height={HEIGHT} x={ABILITY} y={{ ...axis, domain: [0, axis.domain[1]] }}>
        {(frame) => <Line frame={frame} kind="main" curve="smooth" data={points(abilities, curve)} />}
      </Plot>
      <figcaption>{summary}</figcaption>
    </figure>
  );
}

export function CurvesCard({ curves, dimensions }: { curves: Curves; dimensions: string[] }): VNode {
  return (
    <Card title="Item curves and information">
      <p class="quiet">
        Ability is in standard deviations from the mean. More information means a smaller standard error.
      </p>
      <div class="columns curves">
        <ItemCurves {...curves} />
        <InformationCurve {...curves} dimensions={dimensions} />
      </div>
    </Card>
  );
}
