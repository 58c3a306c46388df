// The page's own source. It cannot fetch itself, so it is copied from the document before anything is drawn.
import type { InputFile } from "../base/input-file.ts";
import { MODEL_ELEMENT } from "../io/formats/page-with-model.ts";

const embedded = document.getElementById(MODEL_ELEMENT);
embedded?.remove();

/** What this copy of the page was saved with, if anything. */
export const EMBEDDED_MODEL: InputFile | null = embedded && {
  name: "The model in this page",
  bytes: new TextEncoder().encode(embedded.textContent),
};

const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export function ownPage(): string {
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
