import type { VNode } from "preact";
import type { FitSummary } from "../../../analysis/results.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { MODEL_NAMES } from "../../wording/models.ts";
import { count, countOf, decimal, significant } from "../../wording/numbers.ts";

function specification({ model, convergence, logLikelihood }: FitSummary): [string, string | VNode][] {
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

export function ModelCard({ fit, cutSources }: { fit: FitSummary; cutSources: string[] }): VNode {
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
      <Sentences items={fit.notes} />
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
            { heading: "Standard error", cell: ({ sd }) => significant(sd) },
          ]}
        />
      </Disclosure>
      {cutSources.length > 0 && (
        <Disclosure label="Where the cut scores come from">
          <Sentences items={cutSources} />
        </Disclosure>
      )}
    </Card>
  );
}
