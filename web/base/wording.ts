const LONGEST_QUOTE = 40;

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The user's own text, short enough for a message and on one line. */
export function quote(text: string): string {
  const line = text.slice(0, LONGEST_QUOTE).replace(/\p{Cc}/gu, " ");
  return `"${line}${text.length > LONGEST_QUOTE ? "…" : ""}"`;
}

export function quoteList(texts: readonly string[], most = 12): string {
  const shown = texts.slice(0, most).map(quote).join(", ");
  return texts.length > most ? `${shown} and ${formatCount(texts.length - most)} more` : shown;
}
