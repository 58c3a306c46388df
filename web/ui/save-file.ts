/** Long enough for a slow browser to have begun saving. */
const KEEP_MILLISECONDS = 60_000;

export function saveCsv(name: string, text: string): void {
  // Without a byte order mark, Excel garbles accented names.
  const marked = text.startsWith("\uFEFF") ? text : `\uFEFF${text}`;
  saveFile(name, marked, "text/csv;charset=utf-8");
}

export function saveFile(name: string, contents: string | Blob, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MILLISECONDS);
}
