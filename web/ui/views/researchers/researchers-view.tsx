// The depth behind the lists, one step from them.
import type { VNode } from "preact";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { goTo, VIEW_NAMES } from "../../state/route.ts";
import { sectionOf } from "../../state/sections.ts";

const PURPOSES = [
  [
    "evidence",
    "How often forecasts like these were right in past years, beside a simple baseline. It has calibration, ROC curves, errors by group, the model's estimates, and how it compares with others.",
  ],
  ["models", "Fit one of the joint models of growth and exit, with your own terms, priors, link and method."],
  ["scoring", "Score a test from its items, and work out growth percentiles and how far to trust them."],
] as const;

export function ResearchersView(): VNode {
  const offered = sectionOf("researchers")?.tabs ?? [];
  return (
    <>
      <ViewHeading title="For researchers">
        How the forecasts are made, and how well they hold up.
      </ViewHeading>
      <ul class="columns">
        {PURPOSES.map(([view, purpose]) => (
          <li key={view} class="card">
            <h2>
              {offered.includes(view) ? (
                <button type="button" class="link" onClick={() => goTo({ view })}>
                  {VIEW_NAMES[view]}
                </button>
              ) : (
                VIEW_NAMES[view]
              )}
            </h2>
            <p>{purpose}</p>
            {!offered.includes(view) && (
              <p class="quiet">This needs a district's files or an example, and no saved model.</p>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
