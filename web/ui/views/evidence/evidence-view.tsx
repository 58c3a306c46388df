import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Evidence } from "../../../analysis/evidence/results.ts";
import { LARGEST_SAMPLE } from "../../../analysis/evidence/sample.ts";
import { Card } from "../../parts/card.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { Select } from "../../parts/select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { gatherEvidence } from "../../state/evidence.ts";
import { evidenceJob } from "../../state/job.ts";
import type { Results } from "../../state/results.ts";
import { pooledHorizons } from "../../wording/evidence.ts";
import { shownMessage } from "../../wording/messages.ts";
import { count } from "../../wording/numbers.ts";
import { Calibration } from "./calibration.tsx";
import { GroupComparisonCard } from "./group-comparison.tsx";
import { GroupErrors } from "./group-errors.tsx";
import { Horizons } from "./horizons.tsx";
import { InSample } from "./in-sample.tsx";
import { ModelCard } from "./model-card.tsx";
import { ModelChecksCard } from "./model-checks.tsx";
import { ModelComparison } from "./model-comparison.tsx";
import { OverpromisedCard } from "./overpromised-card.tsx";
import { RangeChecks } from "./range-checks.tsx";
import { RocExplorer } from "./roc-explorer.tsx";
import { TrackRecord } from "./track-record.tsx";

export function EvidenceView({ results }: { results: Results }): VNode {
  const { fit, noForecasts, students } = results.report;
  const evidence = results.evidence.value;
  const testable = fit?.converged === true;
  useEffect(() => {
    if (testable) gatherEvidence(results);
  }, [results.inputs]);
  return (
    <>
      <ViewHeading title="Evidence">
        How far to trust the forecasts, tested on the students in this file.
      </ViewHeading>
      {!testable && (
        <Card title="There are no forecasts to test">
          <p>{shownMessage(noForecasts ?? "")}</p>
        </Card>
      )}
      {testable && students.count > LARGEST_SAMPLE && (
        <p class="notice">
          <strong>These tests use a sample.</strong> They fit the model many times, so they take about{" "}
          {count(LARGEST_SAMPLE)} of the {count(students.count)} students, in whole schools where possible.
          The forecasts use everyone.
        </p>
      )}
      {testable &&
        (evidence ? <Findings results={results} evidence={evidence} /> : <Waiting results={results} />)}
      {evidence && <GroupComparisonCard results={results} columns={evidence.groupColumns} />}
      {testable && <ModelComparison results={results} />}
      {fit && <ModelCard results={results} fit={fit} learned={evidence?.checks.learned} />}
    </>
  );
}

function Waiting({ results }: { results: Results }): VNode {
  const running = evidenceJob.progress.value !== null;
  return (
    <Card title="Testing the forecasts">
      <p>
        Exitcast is making the forecasts that it would have made in each past year, to compare them with what
        happened. You can use the other views meanwhile.
      </p>
      <JobProgress job={evidenceJob} />
      {!running && (
        <div class="actions">
          <button type="button" class="primary" onClick={() => gatherEvidence(results)}>
            Run the test
          </button>
        </div>
      )}
    </Card>
  );
}

function Findings({ results, evidence }: { results: Results; evidence: Evidence }): VNode {
  const { evaluation, inSample, checks } = evidence;
  const record = evaluation[evaluation.verdictFrom];
  const horizons = pooledHorizons(evaluation);
  const nextSpring = record.horizons.find(({ years }) => years === 1);
  const [chosen, choose] = useState("0");
  const heldOut = horizons.at(Number(chosen))?.horizon;
  return (
    <>
      {nextSpring ? (
        <TrackRecord evaluation={evaluation} nextSpring={nextSpring} />
      ) : (
        <Card title="The forecasts could not be tested">
          <p>
            There are too few data to check forecasts on past years or on held-out students.{" "}
            {shownMessage(record.skipped[0].reason)}
          </p>
        </Card>
      )}
      {nextSpring && <RangeChecks evaluation={evaluation} />}
      {heldOut && (
        <>
          <OverpromisedCard evaluation={evaluation} />
          <Horizons results={results} evaluation={evaluation} />
          <div class="roles">
            <Select
              label="Show the next three panels for"
              value={chosen}
              choices={horizons.map(({ name }, index) => [String(index), name])}
              onChange={choose}
            />
          </div>
          <Calibration heldOut={heldOut} />
          <GroupErrors horizon={heldOut} />
          <Card title="Telling exits from stays: the ROC curve">
            <p class="quiet">
              To turn a chance into a yes or no, you pick a threshold. A lower one catches more of the exits,
              and raises more false hopes. Move it to see the trade.
            </p>
            <RocExplorer name="held-out forecasts" model={heldOut.model} baseline={heldOut.baseline} />
          </Card>
        </>
      )}
      <InSample inSample={inSample} nextSpring={nextSpring} />
      <ModelChecksCard results={results} checks={checks} />
    </>
  );
}
