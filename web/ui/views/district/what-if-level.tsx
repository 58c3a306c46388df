import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RuleChoice } from "../../../analysis/rules/choices.ts";
import { testsOnOffer } from "../../../standards/known-tests.ts";
import { Card } from "../../parts/card.tsx";
import { RuleSelect } from "../../parts/rule-select.tsx";
import { checkInputs } from "../../state/draft.ts";
import { analyse, type Results } from "../../state/results.ts";

/** For a test that is judged by its overall score, under a rule in levels. */
export function WhatIfLevelCard({ results: { report, inputs } }: { results: Results }): VNode {
  const [chosen, setChosen] = useState(inputs.whatIf);
  const forecastWith = (whatIf: RuleChoice | undefined): Promise<void> =>
    checkInputs({ ...inputs, whatIf }).then(analyse);
  const rules = testsOnOffer(inputs.definition).find(({ name }) => name === report.test.name)?.rules;
  return (
    <Card title="Suppose another rule">
      <p>
        See the forecasts under another rule in coming springs. Past tests, and who is current, stay as they
        are.
      </p>
      <div class="toolbar">
        <RuleSelect
          label="Rule to suppose"
          test={{ ...report.test, rules }}
          value={chosen}
          none="Choose a rule"
          onChange={setChosen}
        />
        <button
          type="button"
          aria-disabled={chosen === undefined}
          onClick={() => chosen !== undefined && forecastWith(chosen)}
        >
          Forecast with this rule
        </button>
        {report.whatIf && (
          <button type="button" onClick={() => forecastWith(undefined)}>
            Go back to the real rule
          </button>
        )}
      </div>
    </Card>
  );
}
