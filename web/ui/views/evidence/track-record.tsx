import type { VNode } from "preact";
import { referenceSentences, verdictOf } from "../../../analysis/evidence/presentation.ts";
import type { Discrimination, Evaluation, Horizon, PastYear } from "../../../analysis/evidence/results.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { callsAt, closerMethod, EVEN_ODDS } from "../../wording/evidence.ts";
import { shownMessage } from "../../wording/messages.ts";
import { count, decimal, NONE, percent } from "../../wording/numbers.ts";

const evenCalls = (method: Discrimination) => callsAt(method, EVEN_ODDS);

const nextSpringOf = ({ horizons }: PastYear): Horizon | undefined =>
  horizons.find(({ years }) => years === 1);

function measuresOf({ model, baseline, nobodyExits }: Horizon): string[][] {
  const { total } = evenCalls(model);
  const both = (value: (method: Discrimination) => string): string[] => [value(model), value(baseline)];
  return [
    [
      `Right, of ${count(total)}`,
      ...both((method) => `${count(evenCalls(method).right)} (${percent(method.accuracy)})`),
      `${count(model.stays)} (${percent(nobodyExits.accuracy)})`,
    ],
    [
      `Exits foreseen, of ${count(model.exits)}`,
      ...both((method) => count(evenCalls(method).exitsCalled)),
      "0",
    ],
    [
      `Stays foreseen, of ${count(model.stays)}`,
      ...both((method) => count(evenCalls(method).staysCalled)),
      count(model.stays),
    ],
    ["Area under the ROC curve (higher is better)", ...both(({ auc }) => decimal(auc, 3)), decimal(0.5, 3)],
    [
      "Brier score (lower is better)",
      ...both(({ brier }) => decimal(brier, 3)),
      decimal(nobodyExits.brier, 3),
    ],
  ];
}

function YearRows({ years }: { years: PastYear[] }): VNode {
  const ofNext = (cell: (next: Horizon) => string) => (year: PastYear) => {
    const next = nextSpringOf(year);
    return next ? cell(next) : NONE;
  };
  return (
    <DataTable<PastYear>
      caption="Each past year"
      rows={years}
      columns={[
        { heading: "Forecast for", cell: ({ to }) => `Spring ${to}` },
        { heading: "Forecasts", cell: ({ exits }) => count(exits.students) },
        { heading: "Exitcast right", cell: ofNext(({ model }) => count(evenCalls(model).right)) },
        { heading: "Simple method right", cell: ofNext(({ baseline }) => count(evenCalls(baseline).right)) },
        { heading: '"Nobody exits" right', cell: ofNext(({ model }) => count(model.stays)) },
        {
          heading: "Whose chances were closer",
          words: true,
          cell(year) {
            const next = nextSpringOf(year);
            if (next) return closerMethod(next);
            return year.pooled ? "Too few to judge alone" : "Left out: next to nobody exited";
          },
        },
      ]}
    />
  );
}

export function TrackRecord({
  evaluation,
  nextSpring,
}: {
  evaluation: Evaluation;
  nextSpring: Horizon;
}): VNode {
  const { model, baseline } = nextSpring;
  const { pastYears, verdictFrom, folds, notes } = evaluation;
  const { right, total } = evenCalls(model);
  const dated = verdictFrom === "pastYears";
  return (
    <Card title="How often the forecasts were right">
      <p class="headline">
        Of {count(total)} forecasts for the next spring, <strong>{count(right)}</strong> were right. A simple
        method got {count(evenCalls(baseline).right)} right.
      </p>
      <p>
        <strong>{verdictOf(evaluation)}</strong> For scale, saying that nobody exits would get{" "}
        {count(model.stays)} right.
      </p>
      {dated && <YearRows years={pastYears.byYear} />}
      <Sentences
        items={[
          ...referenceSentences(evaluation),
          ...notes,
          ...(dated ? pastYears.untested : []).map(
            ({ from, reason }) => `No forecast could be made after spring ${from}. ${reason}`,
          ),
        ]}
      />
      <p class="quiet">
        {dated
          ? "Each year's forecasts were made from the files as they stood the spring before, in the same way as today's."
          : `No past year could be tested. ${shownMessage(pastYears.skipped[0].reason)} Instead, the students were split into ${folds} groups, and each was forecast by a model that had never seen it. That is an easier test, since years differ.`}{" "}
        A forecast of 50% or more counts as foreseeing an exit. The simple method uses only the last score and
        the grade.
      </p>
      <Disclosure label="More measures">
        <DataTable<string[]>
          caption="Exitcast beside the simple method"
          rows={measuresOf(nextSpring)}
          columns={["Measure", "Exitcast", "Simple method", '"Nobody exits"'].map((heading, at) => ({
            heading,
            cell: (row: string[]) => row[at],
          }))}
        />
      </Disclosure>
    </Card>
  );
}
