const LONGEST_QUOTE = 40;

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The user's own text, short enough for a message, on one line, and with no mark that would end the quotation. */
export function quote(text: string): string {
  const line = text
    .slice(0, LONGEST_QUOTE)
    .replace(/\p{Cc}/gu, " ")
    .replaceAll('"', "”");
  return `"${line}${text.length > LONGEST_QUOTE ? "…" : ""}"`;
}

export function quoteList(texts: readonly string[], most = 12): string {
  const shown = texts.slice(0, most).map(quote).join(", ");
  return texts.length > most ? `${shown} and ${formatCount(texts.length - most)} more` : shown;
}

/** A message without what it quotes, but for the texts that are `harmless`. */
export function withoutQuotes(message: string, harmless: readonly string[] = []): string {
  return message.replace(/"[^"]*"/g, (quoted) =>
    harmless.some((text) => quote(text) === quoted) ? quoted : "(hidden)",
  );
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As a percent. */
export const nearestFive = (probability: number): number => Math.round(probability * 20) * 5;

/** `Intl.ListFormat` would do, but takes 12 ms to start. */
export function listed(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
