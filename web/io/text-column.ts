import { type Dictionary, NOT_FOUND } from "./dictionary.ts";
import { keptCopy } from "./table.ts";

export type Codes = Uint8Array | Uint16Array | Int32Array;

/** Cell `i` is `values[codes[i]]`, so each distinct value is stored and parsed once. */
export interface TextColumn {
  header: string;
  /** For ids and names, these are shared by all files. */
  values: string[];
  codes: Codes;
}

/** Collects a column's cells, in codes no wider than they have to be. */
export class ColumnBuilder {
  private readonly dictionary: Dictionary;
  private codes: Codes;
  private highestCode = 0xff;
  private count = 0;

  constructor(dictionary: Dictionary, mostCells: number) {
    this.dictionary = dictionary;
    this.codes = new Uint8Array(mostCells);
  }

  add(cell: string): void {
    let code = this.dictionary.find(cell);
    if (code === NOT_FOUND) code = this.dictionary.add(keptCopy(cell));
    if (code > this.highestCode) this.widen(code);
    this.codes[this.count++] = code;
  }

  finish(header: string): TextColumn {
    return { header, values: this.dictionary.texts, codes: this.codes.subarray(0, this.count) };
  }

  private widen(code: number): void {
    const wider = new (code > 0xffff ? Int32Array : Uint16Array)(this.codes.length);
    wider.set(this.codes.subarray(0, this.count));
    this.codes = wider;
    this.highestCode = code > 0xffff ? 0x7fffffff : 0xffff;
  }
}
