import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Outcome } from "../../../app/outcome.ts";
import { capitalised, countOf } from "../../../base/wording.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { type Composite, EVEN_COMPOSITE } from "../../../standards/what-if.ts";
import type { RuleCounts } from "../../../worker/messages.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Figures } from "../../parts/figures.tsx";
import { Select } from "../../parts/select.tsx";
import { TextField } from "../../parts/text-field.tsx";
import { downloadExport } from "../../state/downloads.ts";
import { changeInputs } from "../../state/draft.ts";
import { reportFailure } from "../../state/failure.ts";
import { kept } from "../../state/kept.ts";
import { analyse, type Results } from "../../state/results.ts";
import { withNames } from "../../wording/names.ts";
import { count } from "../../wording/numbers.ts";

const MOST_PROFILES_SHOWN = 15;

function NumberField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange(value: number): void;
}): VNode {
  const [typed, setTyped] = useState(Number.isNaN(value) ? "" : String(value));
  const type = (text: string): void => {
    setTyped(text);
    onChange(text.trim() === "" ? Number.NaN : Number(text.replace(",", ".")));
  };
  return <TextField label={label} value={typed} onChange={type} />;
}

function Differences({ comparison, onDownload }: { comparison: RuleCounts; onDownload(): void }): VNode {
  const { both, profileOnly, compositeOnly, neither, undecided, profiles } = comparison;
  const disputed = profiles.filter(({ byProfile, byComposite }) => byProfile !== byComposite);
  return (
    <>
      <Figures
        figures={[
          { label: "Exit under both", value: count(both) },
          { label: "Profile rule only", value: count(profileOnly) },
          { label: "Composite only", value: count(compositeOnly) },
          { label: "Under neither", value: count(neither) },
        ]}
      />
      {undecided > 0 && (
        <p class="quiet">
          Not counted: {countOf(undecided, "student")} without a level in every domain that they took.
        </p>
      )}
      {disputed.length > 0 && (
        <>
          <DataTable
            caption="Profiles on which the rules differ most"
            rows={disputed.slice(0, MOST_PROFILES_SHOWN)}
            columns={[
              { heading: "Listening-speaking-reading-writing", cell: ({ profile }) => profile },
              { heading: "Students", cell: ({ students }) => count(students) },
              { heading: "Exit by profile", cell: ({ byProfile }) => count(byProfile) },
              { heading: "Exit by composite", cell: ({ byComposite }) => count(byComposite) },
            ]}
          />
          <p>
            {disputed.length > MOST_PROFILES_SHOWN &&
              `The rules differ on ${count(disputed.length)} profiles in all. `}
            <button type="button" class="link" onClick={onDownload}>
              {withNames(
                `Download the ${countOf(profileOnly + compositeOnly, "student")} on whom they differ`,
              )}
            </button>
          </p>
        </>
      )}
    </>
  );
}

export function RuleComparisonCard({ results }: { results: Results }): VNode {
  const { report, worker } = results;
  const [composite, setComposite] = kept(results, "composite", report.composite ?? EVEN_COMPOSITE);
  const [outcome, setOutcome] = useState<Outcome<RuleCounts> | null>(null);
  useEffect(() => {
    worker.service.compareRules(composite).then(setOutcome, reportFailure);
  }, [worker, composite]);
  const change = (part: Partial<Composite>): void => setComposite({ ...composite, ...part });
  const forecastWith = (rule: Composite | undefined): Promise<void> =>
    changeInputs({ composite: rule }).then(analyse);
  // A composite that cannot be used is explained here, beside its fields.
  const forecastIfSound = async (): Promise<void> => {
    const checked = await worker.service.compareRules(composite);
    setOutcome(checked);
    if ("value" in checked) await forecastWith(composite);
  };
  return (
    <Card title="Suppose a composite">
      <p>
        The profile rule asks for level 4 in every domain. A composite lets a strong domain make up for a weak
        one: it averages each domain's distance from level 4. This compares the two on the latest year's
        tests. A forecast with it changes coming springs only.
      </p>
      <div class="composite">
        {DOMAINS.map((domain) => (
          <NumberField
            key={domain}
            label={`${capitalised(domain)} weight`}
            value={composite.weights[domain]}
            onChange={(weight) => change({ weights: { ...composite.weights, [domain]: weight } })}
          />
        ))}
        <NumberField
          label="Cut, in points from level 4"
          value={composite.cut}
          onChange={(cut) => change({ cut })}
        />
        <Select
          label="Minimum in each domain"
          value={String(composite.minimumLevel)}
          choices={[
            ["1", "None"],
            ["2", "Level 2"],
            ["3", "Level 3"],
          ]}
          onChange={(level) => change({ minimumLevel: Number(level) })}
        />
      </div>
      <div class="stack" aria-live="polite">
        {outcome &&
          "problems" in outcome &&
          outcome.problems.map(({ message, fix }) => <p key={message}>{`${message} ${fix}`}</p>)}
        {outcome && "value" in outcome && (
          <Differences
            comparison={outcome.value}
            onDownload={() => downloadExport(results, { table: "rule-differences", composite })}
          />
        )}
      </div>
      {!report.savedModel && (
        <p class="actions">
          <button
            type="button"
            aria-disabled={outcome !== null && "problems" in outcome}
            onClick={() => forecastIfSound().catch(reportFailure)}
          >
            Forecast with this composite
          </button>
          {report.composite && (
            <button type="button" onClick={() => forecastWith(undefined)}>
              Go back to the profile rule
            </button>
          )}
        </p>
      )}
    </Card>
  );
}
