export interface InputFile {
  name: string;
  bytes: Uint8Array;
  /** It was typed just now, so a cell that cannot be read is refused. In a file some are only listed. */
  isTyped?: boolean;
  /** For a workbook's sheet: a date that has lost its format is a day number from 1904, and not from 1900. */
  countsDaysFrom1904?: boolean;
}

export interface SkippedFile {
  name: string;
  reason: string;
}
