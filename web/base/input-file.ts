export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface SkippedFile {
  name: string;
  reason: string;
}
