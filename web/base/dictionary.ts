export const NOT_FOUND = -1;

/** Numbers distinct texts as they come. For a million ids, a `Map` takes several times the time and memory. */
export class Dictionary {
  readonly texts: string[] = [];
  /** Pairs of a hash and its text's code plus one, at most half of them in use. */
  private slots = new Int32Array(32);

  static of(distinct: string[]): Dictionary {
    const dictionary = new Dictionary();
    for (const text of distinct) dictionary.add(text);
    return dictionary;
  }

  /** An index into `texts`, or `NOT_FOUND`. */
  find(text: string): number {
    const { slots, texts } = this;
    const hash = hashOf(text);
    const mask = slots.length - 2;
    for (let slot = hash & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && texts[slots[slot + 1] - 1] === text) return slots[slot + 1] - 1;
    }
    return NOT_FOUND;
  }

  /** For a text that was not found. Returns its code. */
  add(text: string): number {
    const count = this.texts.push(text);
    if (4 * count > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(2 * old.length);
      for (let slot = 0; slot < old.length; slot += 2) {
        if (old[slot + 1] !== 0) this.place(old[slot], old[slot + 1]);
      }
    }
    this.place(hashOf(text), count);
    return count - 1;
  }

  private place(hash: number, entry: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = entry;
  }
}

/** FNV-1a, with the high bits folded into the low ones that pick a slot. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}
