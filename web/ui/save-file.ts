/** Long enough for a slow browser to have begun saving. */
const KEEP_MILLISECONDS = 60_000;

export function asFileName(words: string): string {
  return (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** Saves from memory to the user's disk. Nothing is fetched. */
export function saveFile(name: string, content: string | Blob, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MILLISECONDS);
}

export function saveCsv(name: string, text: string | Blob): void {
  // Without a byte order mark, Excel garbles accented names.
  saveFile(name, new Blob(["\uFEFF", text]), "text/csv;charset=utf-8");
}
