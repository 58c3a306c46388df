import type { VNode } from "preact";
import type { TimeToExit } from "../../../analysis/planning/cohort-summary.ts";
import { countOf } from "../../../base/wording.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Band, Dots, Line, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { count, percent, span } from "../../wording/numbers.ts";

const EVERYONE = { estimate: 1, low: 1, high: 1 };

function summarise({ stillClassified, medianYears }: TimeToExit): string {
  const { years, share } = stillClassified[stillClassified.length - 1];
  const median = medianYears === null ? "" : `Half have exited within ${countOf(medianYears, "year")}. `;
  return `${median}After ${countOf(years, "year")}, ${percent(share.estimate)} are still English learners.`;
}

function whoIsFollowed({ from, students, leftOut }: TimeToExit): string {
  const follows = `Follows ${countOf(students, "student")} from their first`;
  if (from === "firstTest")
    return `${follows} test in the file. They may have been English learners before that, so the whole time can be longer.`;
  return leftOut > 0
    ? `${follows} year, and leaves out ${count(leftOut)} who may have started before the file does.`
    : `${follows} year.`;
}

export function StillClassified({ timeToExit }: { timeToExit: TimeToExit }): VNode {
  const { from, stillClassified } = timeToExit;
  const last = stillClassified[stillClassified.length - 1];
  const end = last.years + 0.5;
  const springs = [{ years: 0, share: EVERYONE }, ...stillClassified];
  // The last step needs some length to be seen.
  const steps = [...springs, { years: end, share: last.share }];
  const shares = steps.map(({ years, share }): Point => [years, share.estimate]);
  const summary = summarise(timeToExit);
  return (
    <Card title="How long until exit">
      <p class="quiet">{whoIsFollowed(timeToExit)} A student who moves away counts until they leave.</p>
      <figure>
        <Plot
          summary={`The share still classified, by year. ${summary}`}
          height={280}
          x={{
            title: from === "entry" ? "Years as an English learner" : "Years in the file",
            domain: [0, end],
            ticks: springs.map(({ years }) => ({ value: years, label: count(years) })),
          }}
          y={shareAxis("Still English learners")}
        >
          {(frame) => (
            <>
              <Band
                frame={frame}
                kind="band"
                curve="steps"
                data={steps.map(({ years, share }) => [years, share])}
              />
              <Line frame={frame} kind="guide" data={steps.map(({ years }) => [years, 0.5])} />
              <Line frame={frame} kind="main" curve="steps" data={shares} />
              <Dots frame={frame} kind="estimated" data={shares.slice(1, -1)} />
            </>
          )}
        </Plot>
        <Key
          entries={[
            ["main", "Still English learners"],
            ["band", "Range"],
            ["guide", "Half"],
          ]}
        />
        <figcaption>{summary}</figcaption>
      </figure>
      <Disclosure label="Years as a table">
        <DataTable
          caption="Share still classified by year"
          rows={stillClassified}
          columns={[
            { heading: "After", cell: ({ years }) => countOf(years, "year") },
            { heading: "Students followed", cell: ({ atRisk }) => count(atRisk) },
            { heading: "Still English learners", cell: ({ share }) => percent(share.estimate) },
            { heading: "Range", cell: ({ share }) => span(share, percent) },
          ]}
        />
      </Disclosure>
    </Card>
  );
}
