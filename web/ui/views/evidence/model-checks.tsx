import type { VNode } from "preact";
import type { ExitCount, ModelChecks, ResidualGroup } from "../../../analysis/evidence/results.ts";
import { exitCountsCsv, residualsCsv } from "../../../analysis/evidence/tables.ts";
import { countOf } from "../../../base/wording.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import { gradeAxis, scoreAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Columns, Dots, Line, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import type { Results } from "../../state/results.ts";
import { withInterval } from "../../wording/evidence.ts";
import { count, decimal } from "../../wording/numbers.ts";
import { Download } from "./download.tsx";

const inRange = ({ observed, simulated }: ExitCount): boolean =>
  observed >= Math.round(simulated.low) && observed <= Math.round(simulated.high);

function Residuals({ score, groups }: { score: string; groups: ResidualGroup[] }): VNode {
  const off = groups.filter(({ mean }) => mean.low > 0 || mean.high < 0);
  const summary = `The mean residual of ${score} is clear of zero in ${off.length} of ${countOf(groups.length, "grade")}. Luck alone does that to one in ten.`;
  const x = gradeAxis(groups);
  return (
    <figure>
      <Plot
        summary={summary}
        height={260}
        x={x}
        y={scoreAxis(
          `Residual of ${score}, in SDs`,
          groups.flatMap(({ quantiles }) => quantiles),
        )}
      >
        {(frame) => (
          <>
            <Columns
              frame={frame}
              kind="band"
              data={groups.map(({ grade, quantiles }) => [grade, { low: quantiles[0], high: quantiles[2] }])}
            />
            <Line frame={frame} kind="guide" data={x.domain.map((end) => [end, 0])} />
            <Whiskers frame={frame} data={groups.map(({ grade, mean }) => [grade, mean])} />
            <Dots
              frame={frame}
              kind="estimated"
              data={groups.map(({ grade, mean }) => [grade, mean.estimate])}
            />
          </>
        )}
      </Plot>
      <Key
        entries={[
          ["estimated", "Mean, with its 90% interval"],
          ["band", "Middle 80% of tests"],
        ]}
      />
      <figcaption>{summary}</figcaption>
    </figure>
  );
}

export function ModelChecksCard({ results, checks }: { results: Results; checks: ModelChecks }): VNode {
  const { residuals, exits } = checks;
  return (
    <Card title="Could the model have produced these data?">
      <p>
        Replaying each test from the student's earlier ones, the real number of exits lies in the forecaster's
        range for {exits.filter(inRange).length} of {exits.length}{" "}
        {exits.some(({ by }) => by === "year") ? "grades and years" : "grades"}. At least four in five should,
        since it was fitted to these very tests.
      </p>
      <Disclosure label="Observed and simulated exits">
        <DataTable<ExitCount>
          caption="Observed and simulated exits"
          rows={exits}
          columns={[
            {
              heading: "Group",
              cell: ({ by, value }) => (by === "grade" ? `Grade ${gradeLabel(value)}` : `Spring ${value}`),
            },
            { heading: "Tests", cell: ({ tests }) => count(tests) },
            { heading: "Observed", cell: ({ observed }) => count(observed) },
            { heading: "Simulated (80% range)", cell: ({ simulated }) => withInterval(simulated, count) },
          ]}
        />
        <div class="actions">
          <Download results={results} what="exit counts" csv={() => exitCountsCsv(checks)} />
        </div>
      </Disclosure>
      <Disclosure label="Residuals by grade">
        <p class="quiet">
          A residual is a score's distance from the student's own curve. A trend means that growth has another
          shape.
        </p>
        {[...new Set(residuals.map(({ score }) => score))].map((score) => (
          <Residuals key={score} score={score} groups={residuals.filter((group) => group.score === score)} />
        ))}
        <DataTable<ResidualGroup>
          caption="Residuals by grade"
          rows={residuals}
          columns={[
            { heading: "Group", cell: ({ score, grade }) => `Grade ${gradeLabel(grade)} ${score}` },
            { heading: "Tests", cell: ({ tests }) => count(tests) },
            {
              heading: "Mean (90% interval)",
              cell: ({ mean }) => withInterval(mean, (value) => decimal(value, 2)),
            },
          ]}
        />
        <div class="actions">
          <Download results={results} what="residuals" csv={() => residualsCsv(checks)} />
        </div>
      </Disclosure>
    </Card>
  );
}
