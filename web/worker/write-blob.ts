// Writes a file a piece at a time, and lets the worker answer other calls in between.
const MILLISECONDS_BETWEEN_PAUSES = 100;

const underWay = new Set<Promise<unknown>>();

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function write(pieces: Iterable<string | Uint8Array>, isWanted: () => boolean): Promise<Blob | null> {
  const parts: Blob[] = [];
  let paused = performance.now();
  for (const piece of typeof pieces === "string" ? [pieces] : pieces) {
    // A blob's bytes leave this process, where a state's forecasts as text would not fit.
    parts.push(new Blob([piece as BlobPart]));
    if (performance.now() - paused < MILLISECONDS_BETWEEN_PAUSES) continue;
    await pause();
    if (!isWanted()) return null;
    paused = performance.now();
  }
  return new Blob(parts);
}

/** Null if `stopWriting` was called meanwhile. */
export function writeBlob(pieces: Iterable<string | Uint8Array>): Promise<Blob | null> {
  const writing: Promise<Blob | null> = write(pieces, () => underWay.has(writing));
  underWay.add(writing);
  return writing.finally(() => underWay.delete(writing));
}

export function stopWriting(): void {
  underWay.clear();
}
