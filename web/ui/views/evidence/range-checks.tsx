import type { VNode } from "preact";
import { rangeSentences, shareWithin } from "../../../analysis/evidence/presentation.ts";
import type { Evaluation, PastYear } from "../../../analysis/evidence/results.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { withInterval } from "../../wording/evidence.ts";
import { count, NONE, percent } from "../../wording/numbers.ts";

export function RangeChecks({ evaluation }: { evaluation: Evaluation }): VNode {
  const years = evaluation.pastYears.byYear.filter(({ pooled }) => pooled);
  return (
    <Card title="Do the ranges hold?">
      <p class="quiet">
        A range is meant to hold what happens four times in five. Totals count the students who were tested
        again.
      </p>
      <Sentences items={rangeSentences(evaluation)} />
      {years.length > 0 && (
        <DataTable<PastYear>
          caption="Ranges in each past year"
          rows={years}
          columns={[
            { heading: "Forecast for", cell: ({ to }) => `Spring ${to}` },
            {
              heading: "Scores inside their range",
              cell: ({ scores }) => (scores.within > 0 ? percent(shareWithin(scores)) : NONE),
            },
            { heading: "Exits expected (range)", cell: ({ exits }) => withInterval(exits.expected, count) },
            {
              heading: "Exits",
              cell: ({ exits }) => `${count(exits.observed)}, ${exits.inside ? "inside" : "outside"}`,
            },
            years.some(({ schools }) => schools.checked > 0) && {
              heading: "Schools inside their range",
              cell: ({ schools }) => `${count(schools.inside)} of ${count(schools.checked)}`,
            },
          ]}
        />
      )}
    </Card>
  );
}
