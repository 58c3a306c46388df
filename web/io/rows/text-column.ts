import { type Dictionary, NOT_FOUND } from "../../base/dictionary.ts";
import { cleanCell, keptCopy } from "../formats/table.ts";

export type Codes = Uint8Array | Uint16Array | Int32Array;

/** Cell `i` is `values[codes[i]]`, so each distinct value is stored and parsed once. */
export interface TextColumn {
  header: string;
  /** For ids and names, these are shared by all files. */
  values: string[];
  codes: Codes;
  /** Each cell's row number, where a record was put together from several rows. 0 where there is no cell. */
  rows?: Int32Array;
}

/** Collects a column's cells, in codes no wider than they have to be. */
export class ColumnBuilder {
  private readonly dictionary: Dictionary;
  private codes: Codes;
  private highestCode = 0xff;
  private count = 0;
  private lastCell: string | null = null;
  private lastCode = 0;

  constructor(dictionary: Dictionary, mostCells: number) {
    this.dictionary = dictionary;
    this.codes = new Uint8Array(mostCells);
  }

  add(cell: string): void {
    // Most cells are the same as the one above, or are clean and have come before.
    if (cell !== this.lastCell) {
      const code = this.dictionary.find(cell);
      this.lastCode = code === NOT_FOUND ? this.codeOfNew(cell) : code;
      this.lastCell = cell;
      if (this.lastCode > this.highestCode) this.widen(this.lastCode);
    }
    this.codes[this.count++] = this.lastCode;
  }

  finish(header: string): TextColumn {
    return { header, values: this.dictionary.texts, codes: this.codes.subarray(0, this.count) };
  }

  private codeOfNew(cell: string): number {
    const text = cleanCell(cell);
    const code = text === cell ? NOT_FOUND : this.dictionary.find(text);
    return code === NOT_FOUND ? this.dictionary.add(keptCopy(text)) : code;
  }

  private widen(code: number): void {
    const wider = new (code > 0xffff ? Int32Array : Uint16Array)(this.codes.length);
    wider.set(this.codes.subarray(0, this.count));
    this.codes = wider;
    this.highestCode = code > 0xffff ? 0x7fffffff : 0xffff;
  }
}
