import type { VNode } from "preact";
import { ViewHeading } from "../../parts/view-heading.tsx";
import type { Draft } from "../../state/draft.ts";
import { analyse } from "../../state/results.ts";
import { ModelNotice } from "../model/model-notice.tsx";
import { AccountCard } from "./account-card.tsx";
import { ColumnsCard } from "./columns-card.tsx";
import { CoverageCard } from "./coverage-card.tsx";
import { CutsCard } from "./cuts-card.tsx";
import { FilesCard } from "./files-card.tsx";
import { ModelOptionsCard } from "./model-options.tsx";
import { ProblemsCard } from "./problems-card.tsx";

export function CheckView({ draft }: { draft: Draft }): VNode {
  const { inputs, check } = draft;
  const sound = check.problems.length === 0;
  const headers = check.columns?.headers.map(({ header }) => header) ?? [];
  const proceed = sound && (
    <div class="actions">
      <button type="button" class="primary" onClick={analyse}>
        See the results
      </button>
    </div>
  );
  return (
    <>
      <div class="spread">
        <ViewHeading subject={inputs.files} title={sound ? "Check what was read" : "Something needs fixing"}>
          {sound && "If this looks right, go on to the results."}
        </ViewHeading>
        {proceed}
      </div>
      {!sound && <ProblemsCard draft={draft} />}
      {inputs.using && <ModelNotice advice="Forecasts will use it, with its cut scores." />}
      {check.reading && <AccountCard reading={check.reading} inputs={inputs} />}
      <CoverageCard reading={check.reading} />
      {inputs.files.length > 0 && <FilesCard draft={draft} />}
      {check.columns && headers.length > 0 && (
        <ColumnsCard inspection={check.columns} reading={check.reading} />
      )}
      {check.reading && !inputs.using && <CutsCard reading={check.reading} fileName={check.cutsFile} />}
      {headers.length > 0 && !inputs.using && <ModelOptionsCard headers={headers} />}
      {proceed}
      {!sound && headers.length > 0 && (
        <p class="notice">
          To go on, fix what is listed at the top of this page. {check.problems[0].message}
        </p>
      )}
    </>
  );
}
