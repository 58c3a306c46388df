// Choices that outlast a view. Like everything else, they go when the page is closed.
import { signal } from "@preact/signals";
import { LONG_TERM_YEARS } from "../../analysis/report/planning/long-term.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";

/** For showing the page to a room. */
export const namesHidden = signal(false);

export const longTermYears = signal(LONG_TERM_YEARS.usual);

export const smallestGroup = signal(SMALLEST_GROUP);
