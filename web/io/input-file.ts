export interface InputFile {
  name: string;
  bytes: Uint8Array;
}
