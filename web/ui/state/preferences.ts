import { signal } from "@preact/signals";

/** For showing the page to a room. */
export const namesHidden = signal(false);
