// What students are called while names are hidden. It is drawn by lot, so it says nothing of a name, an id or their order.
import { everyIndex } from "../../base/typed-arrays.ts";

// Letters and digits take turns, so that a label is neither a word, nor initials, nor a number that could be an id.
const SIGNS = ["BCDFGHJKLMNPQRTVWXYZ", "23456789"];
const SHORTEST = 3;

export interface StandIns {
  /** Indices into the students, in the order of their labels. */
  order: Int32Array;
  /** Per student: their place in `order`. */
  place: Int32Array;
  labelOf(index: number): string;
}

const drawn = new WeakMap<object, StandIns>();

function draw(count: number): StandIns {
  const order = everyIndex(count);
  const place = new Int32Array(count);
  for (let last = count - 1; last >= 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
    place[order[last]] = last;
  }
  const alphabets: string[] = [];
  let labels = 1;
  while (labels < count || alphabets.length < SHORTEST || alphabets.length % 2 === 0) {
    alphabets.push(SIGNS[alphabets.length % 2]);
    labels *= alphabets[alphabets.length - 1].length;
  }
  const labelOf = (index: number): string => {
    // Spread over all the labels, so that neighbors in a list look different.
    let rest = Math.floor((place[index] * labels) / count);
    return alphabets.reduceRight((label, signs) => {
      const sign = signs[rest % signs.length];
      rest = Math.floor(rest / signs.length);
      return sign + label;
    }, "");
  };
  return { order, place, labelOf };
}

/** The same for as long as these students are on the page. */
export function standInsOf(students: { entries: number }): StandIns {
  const standIns = drawn.get(students) ?? draw(students.entries);
  drawn.set(students, standIns);
  return standIns;
}
