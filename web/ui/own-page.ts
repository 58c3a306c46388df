// The page's own source. It cannot fetch itself, so it is copied from the document before anything is drawn.
import type { InputFile } from "../base/input-file.ts";
import { MODEL_ELEMENT, SETTINGS_ELEMENT } from "../io/formats/page-with-model.ts";

function takeEmbedded(id: string, name: string): InputFile | null {
  const element = document.getElementById(id);
  element?.remove();
  return element && { name, bytes: new TextEncoder().encode(element.textContent) };
}

/** What this copy of the page was saved with, if anything. */
export const EMBEDDED_MODEL = takeEmbedded(MODEL_ELEMENT, "The model in this page");
export const EMBEDDED_SETTINGS = takeEmbedded(SETTINGS_ELEMENT, "The settings in this page");

const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export function ownPage(): string {
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
