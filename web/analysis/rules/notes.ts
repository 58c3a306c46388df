import type { Cuts } from "../../cohort/cuts.ts";

export interface CutsWithNotes {
  cuts: Cuts | null;
  /** Where the cuts come from, and what the user should doubt. */
  notes: string[];
}

const MOST_LISTED = 4;

export function someOf(items: string[]): string {
  const more = items.length > MOST_LISTED ? `; and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join("; ") + more;
}

export function correctionNote(corrections: string[]): string[] {
  if (corrections.length === 0) return [];
  return [
    `The levels in your files disagree with the cut scores, and the files were followed: ${someOf(corrections)}.`,
  ];
}
