import { signal } from "@preact/signals";
import { isOutOfMemory } from "../../base/out-of-memory.ts";
import type { Problem } from "../../base/problem.ts";

/** Why something could not be finished. Problems with the files are shown on the Files view instead. */
export const failure = signal<"outOfMemory" | { fault: string } | { refused: Problem[] } | null>(null);

export function reportFailure(error: unknown): void {
  console.error(error);
  failure.value = isOutOfMemory(error)
    ? "outOfMemory"
    : { fault: error instanceof Error ? error.message : String(error) };
}
