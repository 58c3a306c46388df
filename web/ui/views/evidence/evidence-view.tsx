import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Evidence } from "../../../analysis/results.ts";
import { Card } from "../../parts/card.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { evidenceJob } from "../../state/job.ts";
import { gatherEvidence, type Results } from "../../state/results.ts";
import { Calibration } from "./calibration.tsx";
import { InSample } from "./in-sample.tsx";
import { ModelCard } from "./model-card.tsx";
import { RocExplorer } from "./roc-explorer.tsx";
import { TrackRecord } from "./track-record.tsx";

export function EvidenceView({ results }: { results: Results }): VNode {
  const { fit, noForecasts, cutSources } = results.report;
  const evidence = results.evidence.value;
  const testable = fit?.converged === true;
  useEffect(() => {
    if (testable) gatherEvidence(results);
  }, [results]);
  return (
    <>
      <ViewHeading title="Evidence">
        How far to trust the forecasts, tested on the students in this file.
      </ViewHeading>
      {!testable && (
        <Card title="There are no forecasts to test">
          <p>{noForecasts}</p>
        </Card>
      )}
      {testable && (evidence ? <Findings evidence={evidence} /> : <Waiting results={results} />)}
      {fit && <ModelCard fit={fit} cutSources={cutSources} />}
    </>
  );
}

function Waiting({ results }: { results: Results }): VNode {
  const running = evidenceJob.progress.value !== null;
  return (
    <Card title="Testing the forecasts">
      <p>
        The model is fitted again several times, each time with some students held out. You can use the other
        views meanwhile.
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

function Findings({ evidence }: { evidence: Evidence }): VNode {
  const { heldOut } = evidence;
  return (
    <>
      {"reason" in heldOut ? (
        <Card title="The forecasts could not be tested">
          <p>{heldOut.reason}</p>
        </Card>
      ) : (
        <>
          <TrackRecord heldOut={heldOut} />
          <Calibration heldOut={heldOut} />
          <Card title="Telling exits from stays: the ROC curve">
            <p class="quiet">
              To turn a chance into a yes or no, you pick a threshold. A lower one catches more of the exits,
              and raises more false hopes. Move it to see the trade.
            </p>
            <RocExplorer name="held-out forecasts" model={heldOut.model} baseline={heldOut.baseline} />
          </Card>
        </>
      )}
      <InSample evidence={evidence} />
    </>
  );
}
