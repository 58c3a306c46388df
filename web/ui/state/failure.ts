import { signal } from "@preact/signals";

/** A bug, or the browser running out of memory. Bad input never comes this way. */
export const failure = signal<string | null>(null);

export function reportFailure(error: unknown): void {
  console.error(error);
  failure.value = error instanceof Error ? error.message : String(error);
}
