import type { Sequence } from "./sequence.ts";

/** Many texts as UTF-8, which lies outside the JavaScript heap and passes to another thread at once. */
export interface PackedTexts {
  bytes: Uint8Array;
  /** Text `i` runs from `start[i]` up to `start[i + 1]`. */
  start: Int32Array;
}

const MOST_BYTES_PER_UNIT = 3;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function packTexts(texts: Sequence<string>): PackedTexts {
  const start = new Int32Array(texts.length + 1);
  let bytes = new Uint8Array(0);
  let index = 0;
  for (const text of texts) {
    const used = start[index];
    const needed = used + MOST_BYTES_PER_UNIT * text.length;
    if (needed > bytes.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(bytes);
      bytes = larger;
    }
    start[++index] = used + encoder.encodeInto(text, bytes.subarray(used)).written;
  }
  return { bytes: bytes.slice(0, start[index]), start };
}

export function textAt({ bytes, start }: PackedTexts, index: number): string {
  return decoder.decode(bytes.subarray(start[index], start[index + 1]));
}

/** Tells, for an index, whether that text holds `word`. */
export function searchFor({ bytes, start }: PackedTexts, word: string): (index: number) => boolean {
  const wanted = encoder.encode(word);
  return (index) => {
    const last = start[index + 1] - wanted.length;
    for (let at = start[index]; at <= last; at++) {
      let matched = 0;
      while (matched < wanted.length && bytes[at + matched] === wanted[matched]) matched++;
      if (matched === wanted.length) return true;
    }
    return false;
  };
}
