import type { InputFile } from "../base/input-file.ts";

/** The page holds files as blobs, which pass to a worker without being copied. */
export interface StoredFile {
  name: string;
  blob: Blob;
}

export function stored({ name, bytes }: InputFile): StoredFile {
  return { name, blob: new Blob([bytes as BlobPart]) };
}

export async function loaded({ name, blob }: StoredFile): Promise<InputFile> {
  return { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

export function loadedAll(files: StoredFile[]): Promise<InputFile[]> {
  return Promise.all(files.map(loaded));
}
