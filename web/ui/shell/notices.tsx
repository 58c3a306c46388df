// What is said above and below every view.

import type { VNode } from "preact";
import { NOT_ENOUGH_MEMORY } from "../../base/out-of-memory.ts";
import { TroubleNotice } from "../parts/trouble-notice.tsx";
import { WhatIfNotice } from "../parts/what-if-notice.tsx";
import { draft } from "../state/draft.ts";
import { failure } from "../state/failure.ts";
import { mainJob } from "../state/job.ts";
import { namesHidden } from "../state/preferences.ts";
import { analyse, results } from "../state/results.ts";
import { route } from "../state/route.ts";
import { shownProblem } from "../wording/messages.ts";

/** What bears on the results, whichever view shows them. They stay as they are until new ones are asked for. */
export function ResultNotices(): VNode | null {
  const showsResults = !["start", "class", "check", "researchers", "models", "scoring"].includes(
    route.value.view,
  );
  if (!showsResults || !results.value) return null;
  return (
    <>
      <WhatIfNotice report={results.value.report} />
      {draft.value?.inputs !== results.value.inputs && !mainJob.progress.value && <OutdatedNotice />}
    </>
  );
}

function OutdatedNotice(): VNode {
  return (
    <div class="notice spread screen-only">
      <p>
        <strong>These results are from before your latest changes</strong> to the files or choices.
      </p>
      <button type="button" class="primary" onClick={analyse}>
        Update the results
      </button>
    </div>
  );
}

function Explanation({ of }: { of: NonNullable<typeof failure.value> }): VNode {
  if (of === "outOfMemory") {
    return (
      <p>
        <strong>{NOT_ENOUGH_MEMORY}</strong> Close other tabs and programs and try again, or use fewer years
        or districts at a time. What you had loaded is still here.
      </p>
    );
  }
  if ("refused" in of) return <p>{of.refused.map(shownProblem).join(" ")}</p>;
  return (
    <>
      <p>
        <strong>Exitcast could not finish that.</strong> The fault is in the program. What you had loaded is
        still here.
      </p>
      <p>
        <code>{namesHidden.value ? "Show names to see the details." : of.fault}</code>
      </p>
    </>
  );
}

export function FailureNotice(): VNode | null {
  if (failure.value === null) return null;
  const dismiss = (): void => {
    failure.value = null;
  };
  return (
    <TroubleNotice onDismiss={dismiss}>
      <Explanation of={failure.value} />
    </TroubleNotice>
  );
}

export function Footer(): VNode {
  return (
    <footer>
      <p>
        <strong>Exitcast does not decide reclassification.</strong> Your state's rules and your school's team
        do. A forecast describes students with similar scores; it is not a limit on any child.
      </p>
      <p>Your files stay on this computer, and closing the page clears them.</p>
    </footer>
  );
}
