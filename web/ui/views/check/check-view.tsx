import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Problem } from "../../../base/problem.ts";
import { describeCoverage } from "../../../cohort/describe.ts";
import { Folded } from "../../parts/card.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import type { Draft } from "../../state/draft.ts";
import { questionsIn } from "../../state/questions.ts";
import { analyse } from "../../state/results.ts";
import { accountLine, fileNames } from "../../wording/files.ts";
import { ModelNotice, ReferenceChoice } from "../model/model-notice.tsx";
import { AccountCard } from "./account-card.tsx";
import { AddedNotices } from "./added-notices.tsx";
import { ColumnsCard } from "./columns-card.tsx";
import { CoverageCard } from "./coverage-card.tsx";
import { CutsCard } from "./cuts-card.tsx";
import { DecisionsCard } from "./decisions-card.tsx";
import { FilesCard } from "./files-card.tsx";
import { onlyQuestions, ProblemsCard } from "./problems-card.tsx";
import { RosterCard } from "./roster-card.tsx";
import { SecondTestCard } from "./second-test-card.tsx";
import { SettingsCard } from "./settings-card.tsx";

function titleFor({ problems }: Draft["check"], isAsking: boolean): string {
  if (!onlyQuestions(problems)) return "Something needs fixing";
  return isAsking ? "A question about your files" : "Your files";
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
  const asks = questionsIn(draft);
  const isAsking = asks.problems || asks.roster || asks.rule;
  const { reading, problems } = check;
  const isAbout = (...options: string[]): boolean =>
    problems.some(({ option = "" }) => options.includes(option));
  const isAskedByCard = ({ option, file }: Problem): boolean =>
    option === "secondPasses" && check.secondTests.some((one) => one.file === file && one.columns.length > 0);
  return (
    <>
      <div class="spread">
        <ViewHeading subject={opening} title={titleFor(check, isAsking)} />
        {sound && (
          <button type="button" class="primary" onClick={analyse}>
            See the results
          </button>
        )}
      </div>
      <AddedNotices inputs={inputs} />
      <SecondTestCard secondTests={check.secondTests} />
      {!problems.every(isAskedByCard) && <ProblemsCard draft={draft} />}
      <DecisionsCard draft={draft} />
      {inputs.using && <ModelNotice advice="Forecasts will use it, with its cut scores." />}
      <ReferenceChoice inputs={inputs} />
      <div class="folds">
        <Folded gist="Who is enrolled now" startsOpen={asks.roster}>
          <RosterCard draft={draft} />
        </Folded>
        {reading && !inputs.using && (
          <Folded gist="The test, and what it takes to exit" startsOpen={asks.rule || !sound}>
            <CutsCard reading={reading} fileName={check.cutsFile} />
          </Folded>
        )}
        {reading && (
          <Folded gist={accountLine(reading.account)} startsOpen={!isAsking}>
            <AccountCard reading={reading} inputs={inputs} />
          </Folded>
        )}
        <Folded gist={fileNames(inputs.files)} startsOpen={!isAsking || isAbout("years")}>
          <FilesCard draft={draft} />
        </Folded>
        <Folded
          gist={reading ? describeCoverage(reading.coverage) : "Your corrections"}
          startsOpen={!reading}
        >
          <CoverageCard reading={reading} />
        </Folded>
        {check.columns && headers.length > 0 && (
          <Folded gist="Which column holds what" startsOpen={isAbout("columns")}>
            <ColumnsCard inspection={check.columns} reading={reading} problems={problems} />
          </Folded>
        )}
        {(reading || inputs.settingsFile) && (
          <Folded gist="One file with all your choices, and no student">
            <SettingsCard draft={draft} />
          </Folded>
        )}
      </div>
    </>
  );
}
