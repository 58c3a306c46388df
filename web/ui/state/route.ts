import { signal } from "@preact/signals";

export type Route =
  | {
      view:
        | "start"
        | "check"
        | "students"
        | "cohort"
        | "planning"
        | "review"
        | "evidence"
        | "share"
        | "quick"
        | "scoring";
    }
  /** `index` points into the report's students. */
  | { view: "student"; index: number }
  | { view: "print"; students: Int32Array };

const START: Route = { view: "start" };

export const route = signal<Route>(START);

// Back and Forward work, yet the address never changes and the history holds only a position in this list.
let visited: Route[] = [START];

export function goTo(next: Route): void {
  history.pushState(visited.push(next) - 1, "");
  route.value = next;
}

/** After a new analysis, an old index would open a different child. */
export function forgetVisitedStudents(): void {
  visited = visited.map((entry) =>
    entry.view === "student" || entry.view === "print" ? { view: "students" } : entry,
  );
}

export function followBrowserHistory(): void {
  history.replaceState(0, "");
  addEventListener("popstate", ({ state }) => {
    route.value = visited[state] ?? START;
  });
}
