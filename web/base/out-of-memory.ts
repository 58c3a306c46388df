// How the engine, Chromium, Node, Firefox and Safari each say it.
const SIGNS =
  /not enough memory|out of memory|allocation failed|allocation size overflow|invalid string length|maximum size exceeded/i;

export const NOT_ENOUGH_MEMORY = "There is not enough memory for this many students.";

/** The engine's. A smaller call may still work. */
export class OutOfMemory extends Error {
  override name = "OutOfMemory";

  constructor() {
    super(NOT_ENOUGH_MEMORY);
  }
}

/** Goes by the words: JavaScript's own has no class, and ours loses its class on the way out of a thread. */
export function isOutOfMemory(error: unknown): boolean {
  return SIGNS.test(String(error));
}
