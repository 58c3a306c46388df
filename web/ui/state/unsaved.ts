import type { Inputs } from "../../worker/messages.ts";
import { draft } from "./draft.ts";

const saved = new WeakSet<Inputs>();

/** Something from the results of these inputs was downloaded or printed. */
export function markSaved({ inputs }: { inputs: Inputs }): void {
  saved.add(inputs);
}

/** Nothing is stored, so closing the page loses the files, the choices and the fit. An example is no loss. */
export function warnBeforeLosingWork(): void {
  addEventListener("beforeunload", (event) => {
    const work = draft.value;
    if (work?.check.reading?.simulated === false && !saved.has(work.inputs)) event.preventDefault();
  });
}
