// Which of the files in a folder or a zip are opened. A file that the user names is opened whatever it is called.

export const READABLE_ENDINGS = [".csv", ".tsv", ".tab", ".psv", ".txt", ".dat", ".xlsx", ".xlsm", ".zip"];
export const NOT_READABLE = "It is not a CSV or text file, an .xlsx workbook or a zip file.";

export function isReadable(path: string): boolean {
  return READABLE_ENDINGS.some((ending) => path.toLowerCase().endsWith(ending));
}

/** Settings, a saved model or a page with one, a test's definition or an exit rule. */
export function isDocument(path: string): boolean {
  return /\.(json|html)$/i.test(path);
}

/** What operating systems and Excel leave behind. */
export function isHidden(path: string): boolean {
  return /(^|[\\/])(\.[^.\\/]|~\$|__MACOSX([\\/]|$)|(thumbs\.db|desktop\.ini)$)/i.test(path);
}

export const LEFT_OUT_BY_CHOICE = "You chose to go on without it.";

/** A name also stands for whatever is inside it. */
export function isAmong(path: string, names: string[] = []): boolean {
  return names.some((name) => path === name || path.startsWith(`${name.replace(/\/$/, "")}/`));
}
