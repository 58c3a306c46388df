// The page's four sections, and the views under each.

import { draft } from "./draft.ts";
import { firstList, results } from "./results.ts";
import type { PlainView, Route } from "./route.ts";
import { isOfClass } from "./typed-class.ts";

interface Section {
  name: string;
  /** Those that are on offer now. The section opens on the first, and has tabs if there are more. */
  tabs: PlainView[];
  /** Those that are reached from within it. */
  inner?: Route["view"][];
}

const ifOffered = (isOffered: unknown, ...views: PlainView[]): PlainView[] => (isOffered ? views : []);

export function sections(): Section[] {
  const report = results.value?.report;
  const hasList = report ?? firstList.value;
  const isDistrict = report && !results.value?.inputs.files.every(isOfClass);
  // A saved model was tested and shared where it was fitted.
  const wasFitted = isDistrict && !report.savedModel;
  const all: Section[] = [
    { name: "Start", tabs: ifOffered(!hasList, "start"), inner: ["class"] },
    { name: "Students", tabs: ifOffered(hasList, "students"), inner: ["student", "print", "list"] },
    {
      name: "District",
      tabs: [
        ...ifOffered(isDistrict, "district"),
        ...ifOffered(isDistrict && report.lastYear, "review", "report"),
        ...ifOffered(wasFitted, "share"),
      ],
    },
    { name: "Files", tabs: ifOffered(draft.value, "check") },
    {
      name: "For researchers",
      tabs: [
        "researchers",
        ...ifOffered(wasFitted, "evidence"),
        ...ifOffered(draft.value && !draft.value.inputs.using, "models"),
        "scoring",
      ],
    },
  ];
  return all.filter(({ tabs }) => tabs.length > 0);
}

export function sectionOf(view: Route["view"]): Section | undefined {
  return sections().find(({ tabs, inner = [] }) => [...tabs, ...inner].includes(view));
}
