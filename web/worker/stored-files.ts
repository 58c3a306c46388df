import type { InputFile } from "../base/input-file.ts";

/** The page holds files as blobs, which stay off its heap and pass to a worker without being copied. */
export interface StoredFile extends Omit<InputFile, "bytes"> {
  blob: Blob;
}

/** A worker's request that the page read a blob. The reply is its bytes, or the error. */
export interface BlobToRead {
  blobToRead: Blob;
  replyPort: MessagePort;
}

export function stored({ bytes, ...about }: InputFile): StoredFile {
  return { ...about, blob: new Blob([bytes as BlobPart]) };
}

function readOnPage(blobToRead: Blob): Promise<ArrayBuffer> {
  const { port1, port2 } = new MessageChannel();
  postMessage({ blobToRead, replyPort: port2 } satisfies BlobToRead, { transfer: [port2] });
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data instanceof ArrayBuffer) resolve(data);
      else reject(data);
    };
  });
}

export function readForWorker({ blobToRead, replyPort }: BlobToRead): void {
  blobToRead.arrayBuffer().then(
    (buffer) => replyPort.postMessage(buffer, [buffer]),
    (error) => replyPort.postMessage(error),
  );
}

export async function loaded({ blob, ...about }: StoredFile): Promise<InputFile> {
  const buffer = await blob.arrayBuffer().catch((error) => {
    // In Safari, the workers of a page that was opened from disk can read no blob.
    if (error.name === "NotReadableError") return readOnPage(blob);
    throw error;
  });
  return { ...about, bytes: new Uint8Array(buffer) };
}

export function loadedAll(files: StoredFile[]): Promise<InputFile[]> {
  return Promise.all(files.map(loaded));
}
