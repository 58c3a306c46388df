/** Many texts as one, which passes to another thread in a single copy. */
export interface PackedTexts {
  joined: string;
  /** Text `i` runs from `start[i]` up to `start[i + 1]`. */
  start: Int32Array;
}

export function packTexts(texts: string[]): PackedTexts {
  const start = new Int32Array(texts.length + 1);
  for (let index = 0; index < texts.length; index++) start[index + 1] = start[index] + texts[index].length;
  return { joined: texts.join(""), start };
}

export function textAt({ joined, start }: PackedTexts, index: number): string {
  return joined.slice(start[index], start[index + 1]);
}

/** Per text: 1 if `word` begins in it. */
export function textsWith({ joined, start }: PackedTexts, word: string): Uint8Array {
  const found = new Uint8Array(start.length - 1);
  let index = 0;
  for (let at = joined.indexOf(word); at >= 0; at = joined.indexOf(word, start[index + 1])) {
    while (start[index + 1] <= at) index++;
    found[index] = 1;
  }
  return found;
}
