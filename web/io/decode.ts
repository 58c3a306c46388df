import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import isUtf8 from "isutf8";

// Small enough for each piece to die young, so that a large file's text is never in memory.
const PIECE_BYTES = 32_768;

/** The text, piece by piece. Every line ends in "\n": the CSV parser would merge rows at a mixed line end. */
export function* textPieces(bytes: Uint8Array): Generator<string> {
  // Excel's plain "CSV" is Windows-1252.
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252"));
  let endedInReturn = false;
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    const text = decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
    yield text.slice(Number(endedInReturn && text.startsWith("\n"))).replace(/\r\n?/g, "\n");
    endedInReturn = text.endsWith("\r");
  }
}

/** About `length` bytes, without the half of a character that would make them invalid as UTF-8. */
export function firstBytes(bytes: Uint8Array, length: number): Uint8Array {
  let end = length;
  while (end < length + 3 && bytes[end] >> 6 === 0b10) end++;
  return bytes.subarray(0, end);
}

export function textReader(bytes: Uint8Array): () => string {
  return () => [...textPieces(bytes)].join("");
}
