import type { VNode } from "preact";
import { learnedSentences } from "../../../analysis/evidence/presentation.ts";
import type { Learned } from "../../../analysis/evidence/results.ts";
import { estimatesCsv } from "../../../analysis/evidence/tables.ts";
import type { InferredFit } from "../../../analysis/fit/results.ts";
import { countOf } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { downloadDraws } from "../../state/evidence.ts";
import type { Results } from "../../state/results.ts";
import { MODEL_NAMES } from "../../wording/models.ts";
import { count, decimal, significant } from "../../wording/numbers.ts";
import { Download } from "./download.tsx";

function specification({ model, convergence, logLikelihood }: InferredFit): [string, string | VNode][] {
  return [
    ["Model", MODEL_NAMES[model.model]],
    ["Growth terms", <code key="growth">{model.growth}</code>],
    ["Hazard terms", model.hazard === null ? "None" : <code key="hazard">{model.hazard}</code>],
    ["Link", model.link],
    ["Priors", model.priors],
    ["Method", model.method],
    ["Seed", String(model.seed)],
    ["Log-likelihood", decimal(logLikelihood, 2)],
    ["Why it stopped", convergence.message],
    ["Iterations", count(convergence.iterations)],
    ["Gradient norm", significant(convergence.gradientNorm)],
  ];
}

export function ModelCard({
  results,
  fit,
  learned,
}: {
  results: Results;
  fit: InferredFit;
  learned?: Learned | null;
}): VNode {
  const { cutSources } = results.report;
  const sampled = fit.inference.sampling !== null;
  const schools = fit.schools > 1 ? ` in ${count(fit.schools)} schools` : "";
  return (
    <Card title="The model">
      <p>
        Growth in scores and the chance of exit were estimated from {countOf(fit.rows, "test")} of{" "}
        {countOf(fit.students, "student")}
        {schools}, with {countOf(fit.exits, "exit")}.{" "}
        {fit.converged
          ? "The fit converged."
          : `The fit did not converge, so it gives no forecasts. ${fit.convergence.message}`}
      </p>
      <p>Method: {fit.inference.account}</p>
      <Sentences items={fit.notes} />
      {learned && (
        <>
          <h3>What the forecaster learned beyond the growth curves</h3>
          <Sentences items={learnedSentences(learned)} />
        </>
      )}
      <Disclosure label="Formulas and convergence">
        <dl class="facts">
          {specification(fit).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
      <Disclosure label="Coefficients">
        <DataTable
          caption="Coefficients"
          rows={fit.parameters}
          columns={[
            { heading: "Parameter", cell: ({ name }) => <code>{name}</code> },
            { heading: "Estimate", cell: ({ estimate }) => significant(estimate) },
            { heading: "SD", cell: ({ sd }) => significant(sd) },
            {
              heading: "90% interval",
              cell: ({ low, high }) => `${significant(low)} to ${significant(high)}`,
            },
            sampled && { heading: "R-hat", cell: ({ rHat = Number.NaN }) => decimal(rHat, 3) },
            sampled && {
              heading: "Effective draws",
              cell: ({ essBulk = Number.NaN }) => decimal(essBulk, 0),
            },
          ]}
        />
        <div class="actions">
          <Download results={results} what="coefficients" csv={() => estimatesCsv(fit)} />
          {fit.converged && (
            <button type="button" onClick={() => downloadDraws(results)}>
              Download draws
            </button>
          )}
        </div>
      </Disclosure>
      {cutSources.length > 0 && (
        <Disclosure label="Where the cut scores come from">
          <Sentences items={cutSources} />
        </Disclosure>
      )}
    </Card>
  );
}
