// Finds repeats among millions of rows without making a key or an object for any of them.
import { extentOf, type Numbers, pick } from "./typed-arrays.ts";

export interface Kinds {
  /** Per row. Kinds are numbered in the order in which they first appear. */
  kind: Int32Array;
  /** Per kind: its first row. */
  first: Int32Array;
}

const FREE = -1;
const MOST_CELLS = 2 ** 16;
const NUMBER = new Float64Array(1);
const HALVES = new Int32Array(NUMBER.buffer);

function hashesOf(columns: Numbers[]): Int32Array {
  const hashes = new Int32Array(columns[0].length);
  for (const column of columns) {
    for (let row = 0; row < hashes.length; row++) {
      // Zero and NaN each have more than one pattern of bits.
      NUMBER[0] = column[row] || 0;
      const mixed = Math.imul(hashes[row] ^ HALVES[0] ^ HALVES[1] ^ (HALVES[1] >>> 16), 0x9e3779b1);
      hashes[row] = mixed ^ (mixed >>> 15);
    }
  }
  return hashes;
}

function areAlike(columns: Numbers[], row: number, other: number): boolean {
  for (let column = 0; column < columns.length; column++) {
    const a = columns[column][row];
    const b = columns[column][other];
    if (a !== b && !(Number.isNaN(a) && Number.isNaN(b))) return false;
  }
  return true;
}

/** Each row's cell in the table of every combination of values. Null unless all are whole, and the table is small. */
function cellsOf(columns: Numbers[]): { cell: Int32Array; cells: number } | null {
  const cell = new Int32Array(columns[0].length);
  let cells = 1;
  for (const column of columns) {
    const [least, most] = extentOf(column);
    const span = most - least + 1;
    if (!Number.isInteger(span) || cells * span > MOST_CELLS) return null;
    if (!addPlaces(cell, column, least, cells)) return null;
    cells *= span;
  }
  return { cell, cells };
}

/** False at a value that is not whole. It is apart from its caller so that it is compiled for whole numbers. */
function addPlaces(cell: Int32Array, column: Numbers, least: number, stride: number): boolean {
  for (let row = 0; row < cell.length; row++) {
    const value = column[row];
    if ((value | 0) !== value) return false;
    cell[row] += Math.imul(stride, value - least);
  }
  return true;
}

/** Rows are of one kind when they agree in every column. */
export function kindsOf(columns: Numbers[]): Kinds {
  const table = cellsOf(columns);
  if (!table) return kindsByHashing(columns);
  const { cell: kind, cells } = table;
  const kindOfCell = new Int32Array(cells).fill(FREE);
  const first: number[] = [];
  for (let row = 0; row < kind.length; row++) {
    if (kindOfCell[kind[row]] === FREE) kindOfCell[kind[row]] = first.push(row) - 1;
    kind[row] = kindOfCell[kind[row]];
  }
  return { kind, first: Int32Array.from(first) };
}

function kindsByHashing(columns: Numbers[]): Kinds {
  const hashes = hashesOf(columns);
  const kind = new Int32Array(hashes.length);
  const first = new Int32Array(hashes.length);
  let kinds = 0;
  let slots = new Int32Array(256).fill(FREE);
  const slotOf = (row: number): number => {
    let slot = hashes[row] & (slots.length - 1);
    while (slots[slot] !== FREE && !areAlike(columns, row, first[slots[slot]]))
      slot = (slot + 1) & (slots.length - 1);
    return slot;
  };
  for (let row = 0; row < kind.length; row++) {
    const slot = slotOf(row);
    if (slots[slot] === FREE) {
      first[kinds] = row;
      slots[slot] = kinds++;
    }
    kind[row] = slots[slot];
    if (4 * kinds > slots.length) {
      slots = new Int32Array(4 * slots.length).fill(FREE);
      for (let known = 0; known < kinds; known++) slots[slotOf(first[known])] = known;
    }
  }
  return { kind, first: first.slice(0, kinds) };
}

/** In ascending order, without NaN. */
export function distinctValues(column: Numbers): Numbers {
  const sorted = pick(column, kindsOf([column]).first).sort();
  return Number.isNaN(sorted.at(-1)) ? sorted.subarray(0, -1) : sorted;
}
