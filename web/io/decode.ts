import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { InputFile } from "./input-file.ts";
import { InputError } from "./problem.ts";

/** The file's text, with every line ending in "\n": the CSV parser would merge rows at a mixed line end. */
export function decodeText({ name, bytes }: InputFile): string {
  const unicode = legacyHookDecode(bytes, "utf-8");
  if (unicode.includes("\0") || unicode.startsWith("%PDF")) {
    throw new InputError({
      file: name,
      message:
        "This is not CSV text. It may be a workbook, a zip or PDF file, or UTF-16 with no byte-order mark.",
      fix: 'Open it in a spreadsheet program and save it as CSV ("CSV UTF-8" in Excel).',
    });
  }
  // What is not Unicode is Excel's plain "CSV". A byte-order mark overrides the encoding that is asked for.
  const text = unicode.includes("\uFFFD") ? legacyHookDecode(bytes, "windows-1252") : unicode;
  return text.replace(/\r\n?/g, "\n");
}
