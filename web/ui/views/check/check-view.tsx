import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ViewHeading } from "../../parts/view-heading.tsx";
import type { Draft } from "../../state/draft.ts";
import { analyse } from "../../state/results.ts";
import { ModelNotice } from "../model/model-notice.tsx";
import { AccountCard } from "./account-card.tsx";
import { AddedNotices } from "./added-notices.tsx";
import { ColumnsCard } from "./columns-card.tsx";
import { CoverageCard } from "./coverage-card.tsx";
import { CutsCard } from "./cuts-card.tsx";
import { DecisionsCard } from "./decisions-card.tsx";
import { FilesCard } from "./files-card.tsx";
import { ModelOptionsCard } from "./model-options.tsx";
import { onlyQuestions, ProblemsCard } from "./problems-card.tsx";
import { RosterCard } from "./roster-card.tsx";
import { SettingsCard } from "./settings-card.tsx";

function titleFor({ problems }: Draft["check"]): string {
  if (problems.length === 0) return "Check what was read";
  return onlyQuestions(problems) ? "A question about your files" : "Something needs fixing";
}

export function CheckView({ draft }: { draft: Draft }): VNode {
  const { files, savedColumns, settingsFile, unopened = [] } = draft.inputs;
  if (files.length > 0 || !(savedColumns || settingsFile) || unopened.length > 0)
    return <Checked draft={draft} />;
  return (
    <>
      <ViewHeading title="Now add your score files">
        {settingsFile ? "Your saved settings are" : "Your saved choice of columns is"} ready for them.
      </ViewHeading>
      <FilesCard draft={draft} />
    </>
  );
}

function Checked({ draft }: { draft: Draft }): VNode {
  const { inputs, check } = draft;
  const sound = check.problems.length === 0;
  const headers = check.columns?.headers.map(({ header }) => header) ?? [];
  // An answer or an undoing takes away the button that had the focus.
  const opening = useMemo(
    () => ({}),
    [inputs.files, inputs.answers, inputs.skipFiles, inputs.skipBadRows, inputs.unopened, inputs.namesakes],
  );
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
        <ViewHeading subject={opening} title={titleFor(check)}>
          {sound && "If this looks right, go on to the results."}
        </ViewHeading>
        {proceed}
      </div>
      <AddedNotices inputs={inputs} />
      {!sound && <ProblemsCard draft={draft} />}
      <DecisionsCard draft={draft} />
      <RosterCard draft={draft} />
      {inputs.using && <ModelNotice advice="Forecasts will use it, with its cut scores." />}
      {check.reading && <AccountCard reading={check.reading} inputs={inputs} />}
      {check.reading && !inputs.using && <CutsCard reading={check.reading} fileName={check.cutsFile} />}
      <CoverageCard reading={check.reading} />
      <FilesCard draft={draft} />
      {check.columns && headers.length > 0 && (
        <ColumnsCard inspection={check.columns} reading={check.reading} problems={check.problems} />
      )}
      {headers.length > 0 && !inputs.using && <ModelOptionsCard headers={headers} />}
      {(check.reading || inputs.settingsFile) && <SettingsCard draft={draft} />}
      {proceed}
      {!sound && headers.length > 0 && (
        <p class="notice">
          To go on, settle what is listed at the top of this page. {check.problems[0].message}
        </p>
      )}
    </>
  );
}
