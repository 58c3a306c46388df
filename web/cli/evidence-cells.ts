import type { Interval } from "../app/index.ts";
import { textLines, textTable } from "./formats.ts";

export function intervalCell(interval: Interval | null | undefined, digits: number, scale = 1): string {
  if (!interval) return "too few";
  const [estimate, low, high] = [interval.estimate, interval.low, interval.high].map((value) =>
    (scale * value).toFixed(digits),
  );
  return `${estimate} (${low} to ${high})`;
}

/** A table under its title, with every column after the first `labels` aligned as numbers. */
export function section(title: string, header: string[], rows: string[][], labels = 1): string {
  return rows.length === 0 ? "" : textLines(["", title]) + textTable(header, rows, header.slice(labels));
}
