// What surrounds every view.

import type { VNode } from "preact";
import { GRADE, SCHOOL } from "../analysis/students/where.ts";
import { NOT_ENOUGH_MEMORY } from "../base/out-of-memory.ts";
import { Checkbox } from "./parts/checkbox.tsx";
import { ExampleNotice } from "./parts/example-notice.tsx";
import { TroubleNotice } from "./parts/trouble-notice.tsx";
import { ViewHeading } from "./parts/view-heading.tsx";
import { WhatIfNotice } from "./parts/what-if-notice.tsx";
import { draft } from "./state/draft.ts";
import { failure } from "./state/failure.ts";
import { namesHidden } from "./state/preferences.ts";
import { analyse, results } from "./state/results.ts";
import { goTo, type Route, route, VIEW_NAMES } from "./state/route.ts";
import { isUnderMore } from "./views/more/more-view.tsx";
import { fileNames } from "./wording/files.ts";
import { shownProblem } from "./wording/messages.ts";

type Tab = Exclude<Route["view"], "student" | "print" | "list" | "report">;

const TAB_ABOVE: Partial<Record<Route["view"], Tab>> = {
  student: "students",
  print: "students",
  list: "students",
  report: "planning",
};

function tabsOnOffer(): Tab[] {
  const report = results.value?.report;
  const tabs: (Tab | false)[] = [
    "start",
    draft.value !== null && "check",
    !!report && "students",
    !!report?.lastYear && "review",
    !!report && "planning",
    "more",
  ];
  return tabs.filter((tab) => tab !== false);
}

function hideNames(hidden: boolean): void {
  namesHidden.value = hidden;
  const roster = results.value?.roster;
  // What was typed into the search box is a name too, and so may be a value in a column of the user's own.
  const stays =
    roster?.kept.value.filter(({ column }) => column.isTeacher || [SCHOOL, GRADE].includes(column.header)) ??
    [];
  roster?.filter({
    search: "",
    values: Object.fromEntries(stays.map(({ column, value }) => [column.header, value])),
  });
}

export function Header(): VNode {
  const { view: here } = route.value;
  const current = isUnderMore(here) ? "more" : (TAB_ABOVE[here] ?? here);
  const tabs = tabsOnOffer();
  return (
    <header>
      <p class="brand">
        <svg viewBox="0 0 32 32" width={28} height={28} aria-hidden="true">
          <rect width={32} height={32} rx={7} />
          <path d="M7 24C10 14 16 10 25 9" />
        </svg>
        Exitcast
      </p>

      <nav aria-label="Views">
        {tabs.map((view) => (
          <button
            key={view}
            type="button"
            aria-current={view === current ? "page" : undefined}
            onClick={() => goTo({ view })}
          >
            {VIEW_NAMES[view]}
          </button>
        ))}
      </nav>
      {results.value && <Checkbox label="Hide names" checked={namesHidden.value} onChange={hideNames} />}
    </header>
  );
}

/** The Check and Test scoring views quote the files, in more places than could be masked. */
export function HiddenView(): VNode {
  return (
    <>
      <ViewHeading title="Names are hidden">
        This view shows rows from your files, with their names and IDs.
      </ViewHeading>
      <div class="actions">
        <button type="button" onClick={() => hideNames(false)}>
          Show names
        </button>
      </div>
    </>
  );
}

/** Says whose results these are, since the Check view may have moved on to another file. */
export function SourceLine(): VNode | null {
  const { view } = route.value;
  if (view === "start" || view === "scoring" || view === "quick") return null;
  const simulated =
    view === "check" ? draft.value?.check.reading?.simulated : results.value?.report.simulated;
  if (view === "check" || !results.value) return simulated ? <ExampleNotice /> : null;
  const { inputs, report } = results.value;
  return (
    <>
      {simulated ? (
        <ExampleNotice />
      ) : (
        <p class="source quiet">
          {report.test.name ? `${report.test.name} results` : "Results"} from {fileNames(inputs.files)}
          {report.savedModel && `, with ${report.savedModel.description}`}
        </p>
      )}
      <WhatIfNotice report={report} />
    </>
  );
}

/** Results stay as they are until new ones are asked for. */
export function OutdatedNotice(): VNode | null {
  const showsResults = !["start", "check", "more", "scoring", "quick"].includes(route.value.view);
  if (!showsResults || !draft.value || !results.value || draft.value.inputs === results.value.inputs)
    return null;
  return (
    <div class="notice spread screen-only">
      <p>
        <strong>These results are from before your latest changes</strong> on the Check view.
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
