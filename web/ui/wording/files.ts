import { countOf } from "../../base/wording.ts";

export function fileNames(files: { name: string }[]): string {
  const names = files.map(({ name }) => name);
  return names.length <= 2
    ? names.join(" and ")
    : `${names[0]} and ${countOf(names.length - 1, "other file")}`;
}
