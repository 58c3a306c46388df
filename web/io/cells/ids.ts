// Ids are text, but a spreadsheet or a data frame turns 004100 into 4100 or 4100.0.

import { Dictionary, NOT_FOUND } from "../../base/dictionary.ts";

const SHARED = -2;

export function hasLeadingZero(id: string): boolean {
  return id[0] === "0" && /^0\d+$/.test(id);
}

export function withoutPointZero(id: string): string {
  return id.replace(/^(\d+)[.,]0+$/, "$1");
}

/** The same for every spelling of one number. */
export function numberIn(id: string): string {
  if (/^[1-9]\d*$/.test(id)) return id;
  const plain = id.normalize("NFKC");
  // With a single point, 4.100 may be a data frame's 4.1.
  const isGrouped = /^\d{1,3}(([, ]\d{3})+|(\.\d{3}){2,})$/.test(plain);
  return (isGrouped ? plain.replace(/\D/g, "") : withoutPointZero(plain)).replace(/^0+(?=\d+$)/, "");
}

/**
 * For each of `ids`, its index in `known`, or `NOT_FOUND`. Each list holds distinct ids. An id matches its own spelling,
 * or else the same number, if no other id in either list is that number: a list with 007 and 7 has two children.
 */
export function matchIds(ids: string[], known: string[]): Int32Array {
  const spellings = Dictionary.of(known);
  const matches = Int32Array.from(ids, (id) => spellings.find(id));
  if (!matches.includes(NOT_FOUND)) return matches;
  const [amongIds, amongKnown] = [ids, known].map(finderByNumber);
  return matches.map((match, index) =>
    match === NOT_FOUND && amongIds(ids[index]) === index
      ? Math.max(amongKnown(ids[index]), NOT_FOUND)
      : match,
  );
}

/** Finds the index of the id that is the same number, `SHARED` if several are, or `NOT_FOUND`. */
function finderByNumber(ids: string[]): (id: string) => number {
  const numbers = new Dictionary();
  const owners = new Int32Array(ids.length);
  ids.forEach((id, index) => {
    const number = numberIn(id);
    const code = numbers.find(number);
    if (code === NOT_FOUND) owners[numbers.add(number)] = index;
    else owners[code] = SHARED;
  });
  return (id) => owners[numbers.find(numberIn(id))] ?? NOT_FOUND;
}
