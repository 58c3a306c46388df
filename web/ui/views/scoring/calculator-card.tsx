import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { verdictOn } from "../../../analysis/irt/growth.ts";
import { distinctSorted } from "../../../base/arrays.ts";
import type { TestingPlan } from "../../../engine/irt.ts";
import type { CalculatorAnswer } from "../../../worker/calls/scoring.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { Job } from "../../state/job.ts";
import { decimal } from "../../wording/numbers.ts";

const FIRST_PLAN: TestingPlan = { testReliability: 0.9, correlation: 0.85, priorYears: 1, fading: true };
const PATTERNS: Choice[] = [
  ["true", "Fades with each year"],
  ["false", "Stays the same"],
];
const TABULATED_CORRELATIONS = [0.7, 0.8, 0.85, 0.9];
const TABULATED_RELIABILITIES = [0.8, 0.85, 0.9, 0.95];

const answers = signal<CalculatorAnswer[] | null>(null);
const job = new Job();

async function loadAnswers(): Promise<void> {
  answers.value ??= await job.run("preparing the calculator", (service) => service.plannedReliabilities());
}

function Calculator({ all }: { all: CalculatorAnswer[] }): VNode {
  const [plan, setPlan] = useState(FIRST_PLAN);
  const reliabilityWith = (changes: Partial<TestingPlan>): number => {
    const wanted = Object.entries({ ...plan, ...changes }) as [keyof TestingPlan, unknown][];
    return all.find((own) => wanted.every(([key, value]) => own[key] === value))?.reliability ?? Number.NaN;
  };
  const field = (label: string, key: Exclude<keyof TestingPlan, "fading">, digits: number): VNode => (
    <Select
      label={label}
      value={String(plan[key])}
      choices={distinctSorted(all.map((own) => own[key])).map(
        (value): Choice => [String(value), decimal(value, digits)],
      )}
      onChange={(value) => setPlan({ ...plan, [key]: Number(value) })}
    />
  );
  const columns = TABULATED_CORRELATIONS.map(
    (correlation): Column<number> => ({
      heading: `Correlation ${decimal(correlation, 2)}`,
      cell: (testReliability) => decimal(reliabilityWith({ testReliability, correlation }), 2),
    }),
  );
  return (
    <>
      <div class="fields">
        {field("Test reliability", "testReliability", 2)}
        {field("Correlation a year apart", "correlation", 2)}
        {field("Prior years", "priorYears", 0)}
        <Select
          label="Further apart, it"
          value={String(plan.fading)}
          choices={PATTERNS}
          onChange={(value) => setPlan({ ...plan, fading: value === "true" })}
        />
      </div>
      <p class="notice" aria-live="polite">
        {verdictOn(reliabilityWith({}))}
      </p>
      <DataTable
        caption="Reliability of percentiles, by test reliability and correlation"
        columns={[{ heading: "Test reliability", cell: (value) => decimal(value, 2) }, ...columns]}
        rows={TABULATED_RELIABILITIES}
      />
    </>
  );
}

export function CalculatorCard(): VNode {
  useEffect(() => void loadAnswers(), []);
  return (
    <Card title="How reliable can a growth percentile be?">
      <p class="quiet">
        A percentile rests on what is left of this year's score once last year's is known. The more closely
        the years agree, the more of what is left is measurement error.
      </p>
      {answers.value && <Calculator all={answers.value} />}
    </Card>
  );
}
