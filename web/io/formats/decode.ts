import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import isUtf8 from "isutf8";

// Small enough for each piece to die young, so that a large file's text is never in memory.
const PIECE_BYTES = 32_768;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The text, piece by piece. Every line ends in "\n": the CSV parser would merge rows at a mixed line end. */
export function* textPieces(bytes: Uint8Array): Generator<string> {
  // Excel's plain "CSV" is Windows-1252.
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252"));
  let endedInReturn = false;
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    const text = decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
    const lines = text.slice(Number(endedInReturn && text.startsWith("\n"))).split("\r\n");
    yield lines.join("\n").replaceAll("\r", "\n");
    endedInReturn = text.endsWith("\r");
  }
}

export function isUnicode(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes)?.startsWith("utf-16") || isUtf8(bytes);
}

/** About `length` bytes, without the half of a character that would make them invalid as UTF-8. */
export function firstBytes(bytes: Uint8Array, length: number): Uint8Array {
  let end = length;
  while (end < length + 3 && bytes[end] >> 6 === 0b10) end++;
  return bytes.subarray(0, end);
}

export function textOf(bytes: Uint8Array): string {
  return [...textPieces(bytes)].join("");
}

/** Counted in the bytes, so that too many rows are refused before any text is made. */
export function countLineEnds(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { length } = bytes;
  let count = 0;
  for (let start = 0; start < length; start += 4) {
    const word = start + 4 <= length ? words.getInt32(start, true) : 0;
    // Passes over four bytes at once if none is below 14.
    if (((word - 0x0e0e0e0e) & ~word & 0x80808080) === 0) continue;
    for (let at = start; at < start + 4 && at < length; at++) {
      // In UTF-16 a zero byte stands between the two halves of a Windows line end.
      if (
        bytes[at] === LINE_FEED ||
        (bytes[at] === CARRIAGE_RETURN && (bytes[at + 1] || bytes[at + 2]) !== LINE_FEED)
      )
        count++;
    }
  }
  return count;
}
