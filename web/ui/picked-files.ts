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

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

export async function droppedFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  // The items are gone once the event has been handled, so each is asked for its contents at once.
  return (await Promise.all([...items].map(contentsOf))).flat();
}

async function contentsOf(item: Item): Promise<PickedFile[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return pickedFrom(file ? [file] : []);
  try {
    // Chromium refuses to read entries on a page that was opened from disk. Other browsers have no handles.
    const handle = await item.getAsFileSystemHandle?.();
    const found: PickedFile[] = [];
    for await (const picked of handle ? walkHandle(handle, entry.name) : walkEntry(entry)) found.push(picked);
    return found;
  } catch {
    return [{ path: entry.name, inFolder: false, file: null }];
  }
}

async function* walkHandle(handle: FileSystemHandle, path: string): AsyncGenerator<PickedFile> {
  if (handle instanceof FileSystemFileHandle) yield { path, inFolder: true, file: await handle.getFile() };
  if (!(handle instanceof FileSystemDirectoryHandle)) return;
  for await (const child of handle.values()) yield* walkHandle(child, `${path}/${child.name}`);
}

async function* walkEntry(entry: FileSystemEntry): AsyncGenerator<PickedFile> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    yield { path: entry.fullPath.slice(1), inFolder: true, file };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const child of batch) yield* walkEntry(child);
  }
}
