import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import isUtf8 from "isutf8";

/** Decodes up to `length` bytes. Every line then ends in "\n": the CSV parser would merge rows at a mixed line end. */
export function textReader(bytes: Uint8Array): (length?: number) => string {
  // Excel's plain "CSV" is Windows-1252. A byte-order mark overrides the encoding that is asked for.
  const encoding = isUtf8(bytes) ? "utf-8" : "windows-1252";
  return (length) => legacyHookDecode(bytes.subarray(0, length), encoding).replace(/\r\n?/g, "\n");
}
