// The views that a teacher does not need, one step from the ones that they do.
import type { VNode } from "preact";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { results } from "../../state/results.ts";
import { goTo, VIEW_NAMES } from "../../state/route.ts";

const PURPOSES = {
  cohort: "Scores and exits by grade, how long exit takes, and what another exit rule would do.",
  evidence:
    "How often forecasts like these were right in past years, the model, and how it compares with others.",
  share: "Save the model, or a page with the model inside, for teachers who have one class.",
  scoring: "For researchers: score a test from its items, and work out growth percentiles.",
};

export const isUnderMore = (view: string): boolean => view in PURPOSES;

export function MoreView(): VNode {
  const report = results.value?.report;
  // A saved model was tested and shared where it was fitted.
  const wasFitted = !!report && !report.savedModel;
  const isOffered = { cohort: !!report, evidence: wasFitted, share: wasFitted, scoring: true };
  const views = (Object.keys(PURPOSES) as (keyof typeof PURPOSES)[]).filter((view) => isOffered[view]);
  return (
    <>
      <ViewHeading title="More">For coordinators and researchers.</ViewHeading>
      <ul class="columns">
        {views.map((view) => (
          <li key={view} class="card">
            <h2>
              <button type="button" class="link" onClick={() => goTo({ view })}>
                {VIEW_NAMES[view]}
              </button>
            </h2>
            <p>{PURPOSES[view]}</p>
          </li>
        ))}
      </ul>
    </>
  );
}
