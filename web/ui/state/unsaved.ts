import { ownInputs } from "./draft.ts";

/** Nothing is stored, and no download holds the files and the choices, so closing the page always loses them. */
export function warnBeforeLosingWork(): void {
  addEventListener("beforeunload", (event) => {
    if (ownInputs().files.length > 0) event.preventDefault();
  });
}
