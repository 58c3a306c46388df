import { countOf, formatCount } from "../../base/wording.ts";
import type { ReadAccount } from "../../io/columns/account.ts";
import { namesHidden } from "../state/preferences.ts";

export function fileNames(files: { name: string }[]): string {
  // A file may be named after a child.
  if (namesHidden.value) return files.length === 1 ? "your file" : "your files";
  const names = files.map(({ name }) => name);
  return names.length <= 2
    ? names.join(" and ")
    : `${names[0]} and ${countOf(names.length - 1, "other file")}`;
}

/** Nothing is lost with a prior year that two files give, and a state's files have thousands. */
export function accountLine({
  rowsRead,
  rowsUsed,
  reasons,
}: Pick<ReadAccount, "rowsRead" | "rowsUsed" | "reasons">): string {
  const repeats = reasons.find(({ rule }) => rule === "restated")?.rows ?? 0;
  const others = rowsRead - rowsUsed - repeats;
  const parts = [
    repeats > 0 && `${formatCount(repeats)} repeated`,
    others > 0 && `${formatCount(others)} left out`,
  ];
  return `${countOf(rowsRead, "row")} read, ${parts.filter(Boolean).join(", ") || "none left out"}`;
}
