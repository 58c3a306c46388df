import type { VNode } from "preact";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { stateNamed } from "../../../standards/states.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { StateSelect } from "../../parts/state-select.tsx";
import { choose } from "../../state/choices.ts";
import { changeInputs } from "../../state/draft.ts";

export function StateField({ reading }: { reading: CohortOverview }): VNode {
  const state = stateNamed(reading.state);
  const change = (code: string | undefined): void => {
    // What was chosen for one state would be wrong in the next.
    if (state) choose({ target: undefined, targetYears: undefined });
    changeInputs({ state: code, exitRule: undefined, ...(state && { edits: [] }) });
  };
  return <StateSelect value={reading.state} onChange={change} />;
}

export function StateSources({ reading }: { reading: CohortOverview }): VNode | null {
  const state = stateNamed(reading.state);
  if (!state) return null;
  return (
    <Disclosure label={`Where the rules for ${state.name} come from`}>
      <p>The sources' dates: {state.dated}.</p>
      <Sentences items={state.sources} />
    </Disclosure>
  );
}
