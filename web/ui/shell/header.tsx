import type { VNode } from "preact";
import { Checkbox } from "../parts/checkbox.tsx";
import { ViewHeading } from "../parts/view-heading.tsx";
import { draft } from "../state/draft.ts";
import { namesHidden } from "../state/preferences.ts";
import { firstList, results } from "../state/results.ts";
import { goTo, type PlainView, route, VIEW_NAMES } from "../state/route.ts";
import { sectionOf, sections } from "../state/sections.ts";
import { isOfClass } from "../state/typed-class.ts";
import { accountLine } from "../wording/files.ts";

function hideNames(hidden: boolean): void {
  namesHidden.value = hidden;
  // What was typed into the search box is a name too.
  results.value?.roster.filter({ search: "" });
}

function Tab({ name, view, isCurrent }: { name: string; view: PlainView; isCurrent: boolean }): VNode {
  return (
    <button type="button" aria-current={isCurrent ? "page" : undefined} onClick={() => goTo({ view })}>
      {name}
    </button>
  );
}

/** Of the students who are on the screen. The Files view may have moved on to others than those of the results. */
function Provenance(): VNode | null {
  const { view } = route.value;
  if (["start", "class", "scoring"].includes(view)) return null;
  const isOfDraft = view === "check" || view === "models";
  const reading = isOfDraft ? draft.value?.check.reading : (results.value ?? firstList.value)?.reading;
  if (!reading) return null;
  if (reading.simulated)
    return (
      <strong class="simulated" data-simulated>
        Simulated students
      </strong>
    );
  if (isOfDraft) return null;
  if (results.value?.inputs.files.some(isOfClass)) {
    return (
      <button type="button" class="link" onClick={() => goTo({ view: "class" })}>
        Edit or save your class
      </button>
    );
  }
  return (
    <button type="button" class="link" onClick={() => goTo({ view: "check" })}>
      {accountLine(reading.account)}
    </button>
  );
}

export function Header(): VNode {
  const current = sectionOf(route.value.view)?.name;
  return (
    <header>
      <button
        type="button"
        class="brand"
        aria-label="Exitcast: back to the start"
        onClick={() => goTo({ view: "start" })}
      >
        <svg viewBox="0 0 32 32" width={24} height={24} aria-hidden="true">
          <rect width={32} height={32} rx={7} />
          <path d="M7 24C10 14 16 10 25 9" />
        </svg>
        Exitcast
      </button>
      <nav aria-label="Views">
        {sections().map(({ name, tabs }) => (
          <Tab key={name} name={name} view={tabs[0]} isCurrent={name === current} />
        ))}
      </nav>
      <div class="standing-by">
        <Provenance />
        {results.value && <Checkbox label="Hide names" checked={namesHidden.value} onChange={hideNames} />}
      </div>
    </header>
  );
}

export function SectionTabs(): VNode | null {
  const { view: here } = route.value;
  const section = sectionOf(here);
  if (!section || section.tabs.length < 2) return null;
  return (
    <nav class="section-tabs screen-only" aria-label={section.name}>
      {section.tabs.map((view, at) => (
        <Tab
          key={view}
          name={at === 0 ? "Overview" : VIEW_NAMES[view]}
          view={view}
          isCurrent={view === here}
        />
      ))}
    </nav>
  );
}

/** The Files and Test scoring views quote the files, in more places than could be masked. */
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
