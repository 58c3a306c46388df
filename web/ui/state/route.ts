import { signal } from "@preact/signals";
import { type Place, placeNow } from "./place.ts";

/** Those that need nothing more to be shown. */
export type PlainView = Exclude<keyof typeof VIEW_NAMES, "student" | "print">;

export type Route =
  | { view: PlainView }
  /** `index` points into the report's students. `from` is the list that Back, Previous and Next follow. */
  | { view: "student"; index: number; from: { route: Route; among: Int32Array; wasHidden: boolean } }
  | { view: "print"; students: Int32Array };

export const VIEW_NAMES = {
  start: "Start",
  check: "Files",
  students: "Students",
  student: "One student",
  print: "Print",
  list: "Print the list",
  researchers: "For researchers",
  district: "District",
  review: "Review",
  report: "District report",
  share: "For teachers",
  class: "Add your class",
  evidence: "Evidence",
  models: "Models",
  scoring: "Test scoring",
};

interface Visit {
  route: Route;
  /** Where the user was in the view when they left it. */
  place?: Place;
}

const START: Route = { view: "start" };

export const route = signal<Route>(START);

// Back and Forward work, yet the address never changes and the history holds only a position in this list.
// The positions that were visited before a reload are empty.
let visits: (Visit | undefined)[] = [{ route: START }];
let position = 0;
let returningTo: Place | undefined;

/** For the view that has just opened, if the user came back to it. */
export function takePlace(): Place | undefined {
  const place = returningTo;
  returningTo = undefined;
  return place;
}

function moveTo(target: number, visit: Visit): void {
  visits[position] = { route: route.value, place: placeNow() };
  position = target;
  visits[position] = visit;
  returningTo = visit.route.view === route.value.view ? undefined : visit.place;
  route.value = visit.route;
}

const isOfStudents = ({ view }: Route): boolean => view === "student" || view === "print" || view === "list";

export function goTo(next: Route): void {
  visits.length = position + 1;
  const here = route.value;
  const isBackToList =
    isOfStudents(here) && next.view === (here.view === "student" ? here.from.route.view : "students");
  const place = isBackToList ? visits.findLast((visit) => visit?.route.view === next.view)?.place : undefined;
  moveTo(position + 1, { route: next, place });
  history.pushState(position, "");
}

/** After a new analysis, an old index would open a different child. */
export function forgetVisitedStudents(): void {
  const without = (old: Route): Route => (isOfStudents(old) ? { view: "students" } : old);
  visits = visits.map((visit) => visit && { route: without(visit.route) });
  route.value = without(route.value);
}

export function followBrowserHistory(first: Route): void {
  route.value = first;
  position = history.state ?? 0;
  visits = Object.assign([], { [position]: { route: first } });
  history.replaceState(position, "");
  history.scrollRestoration = "manual";
  addEventListener("popstate", ({ state }) => {
    const visit = visits[state];
    // What came before a reload is gone, so Back passes over it.
    if (!visit && state < position) history.back();
    moveTo(state, visit ?? { route: START });
  });
}
