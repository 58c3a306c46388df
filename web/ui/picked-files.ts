// Files from a drop, a file dialog or a folder dialog, with the paths that may give their years.

export interface PickedFile {
  path: string;
  /** It came with a folder, so the user did not single it out. */
  inFolder: boolean;
  /** Null if the browser could not open it. */
  file: File | null;
}

export function pickedFrom(files: Iterable<File>): PickedFile[] {
  return [...files].map((file) => ({
    path: file.webkitRelativePath || file.name,
    inFolder: Boolean(file.webkitRelativePath),
    file,
  }));
}

export async function droppedFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  // The items are gone once the event has been handled, so nothing is awaited before this.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = dropped.map(({ entry, file }) =>
    entry?.isDirectory ? walk(entry) : pickedFrom(file ? [file] : []),
  );
  return (await Promise.all(found)).flat();
}

async function walk(entry: FileSystemEntry): Promise<PickedFile[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return [{ path, inFolder: true, file }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: PickedFile[] = [];
    // A reader gives a hundred entries at a time.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (batch.length === 0) return found;
      for (const child of batch) found.push(...(await walk(child)));
    }
  } catch {
    return [{ path, inFolder: false, file: null }];
  }
}
