import { countOf } from "../../base/wording.ts";
import { namesHidden } from "../state/preferences.ts";

export function fileNames(files: { name: string }[]): string {
  // A file may be named after a child.
  if (namesHidden.value) return files.length === 1 ? "your file" : "your files";
  const names = files.map(({ name }) => name);
  return names.length <= 2
    ? names.join(" and ")
    : `${names[0]} and ${countOf(names.length - 1, "other file")}`;
}
