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

export function accountLine({ rowsRead, rowsUsed }: Pick<ReadAccount, "rowsRead" | "rowsUsed">): string {
  return rowsUsed === rowsRead
    ? `${countOf(rowsRead, "row")} read, none left out`
    : `${countOf(rowsRead, "row")} read, ${formatCount(rowsRead - rowsUsed)} left out`;
}
