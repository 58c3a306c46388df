import type { Sequence } from "./sequence.ts";

/** Many texts as UTF-8, which lies outside the JavaScript heap and passes to another thread at once. */
export interface PackedTexts {
  bytes: Uint8Array;
  /** Text `i` runs from `start[i]` up to `start[i + 1]`. */
  start: Int32Array;
}

const MOST_BYTES_PER_UNIT = 3;
const LAST_ASCII = 0x7f;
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
    // A call to the encoder costs more than copying a short text that is plain ASCII.
    let plain = 0;
    for (; plain < text.length && text.charCodeAt(plain) <= LAST_ASCII; plain++)
      bytes[used + plain] = text.charCodeAt(plain);
    start[++index] =
      used + (plain === text.length ? plain : encoder.encodeInto(text, bytes.subarray(used)).written);
  }
  return { bytes: bytes.slice(0, start[index]), start };
}

export function textAt({ bytes, start }: PackedTexts, index: number): string {
  return decoder.decode(bytes.subarray(start[index], start[index + 1]));
}

const TEXTS_DECODED_AT_ONCE = 256;

/** The first `count`. Decoding many at once is several times quicker. */
export function unpackTexts({ bytes, start }: PackedTexts, count = start.length - 1): string[] {
  const texts = new Array<string>(count);
  for (let first = 0; first < count; first += TEXTS_DECODED_AT_ONCE) {
    const end = Math.min(count, first + TEXTS_DECODED_AT_ONCE);
    const joined = decoder.decode(bytes.subarray(start[first], start[end]));
    for (let index = first, from = 0; index < end; index++) {
      let units = 0;
      // A character begins at each byte but those of the form 10xxxxxx, and one of four bytes takes two units.
      for (let at = start[index]; at < start[index + 1]; at++)
        units += bytes[at] >= 0xf0 ? 2 : Number(bytes[at] >> 6 !== 2);
      texts[index] = joined.slice(from, from + units);
      from += units;
    }
  }
  return texts;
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
