import {
  closeSync,
  createReadStream,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { checkFileSizes } from "../io/formats/limits.ts";
import { isHidden } from "../io/formats/packed/file-names.ts";

const STANDARD_INPUT = "-";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  ENOTDIR: "There is no such file or folder.",
  EACCES: "Permission was denied.",
  EPERM: "Permission was denied.",
  EISDIR: "This is a folder, and a file is needed.",
  EBUSY: "Another program has the file open.",
  ENOSPC: "The disk is full.",
};

function explain(error: unknown, path: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  const message = CAUSES[code] ?? `The system reported ${code}.`;
  return new InputError({ file: path, message, fix: "Check the path, and try again." });
}

function onDisk<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw explain(error, path);
  }
}

export function isFolder(path: string): boolean {
  return path !== STANDARD_INPUT && onDisk(path, () => statSync(path).isDirectory());
}

export function isSameFile(path: string, other: string): boolean {
  const [a, b] = [path, other].map((name) =>
    onDisk(name, () => statSync(name, { bigint: true, throwIfNoEntry: false })),
  );
  return a !== undefined && b !== undefined && a.dev === b.dev && a.ino === b.ino;
}

/** What a folder holds at any depth, without hidden files and Excel's lock files. Links are not entered. */
export function listFolder(folder: string): string[] {
  return onDisk(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !isHidden(name))
    .flatMap((entry) =>
      entry.isDirectory() ? listFolder(join(folder, entry.name)) : join(folder, entry.name),
    )
    .sort();
}

/** Refuses input past the limits before it loads any. */
export async function loadFiles(paths: string[]): Promise<InputFile[]> {
  const stats = paths.map((path) => (path === STANDARD_INPUT ? null : onDisk(path, () => statSync(path))));
  checkFileSizes(stats.map((stat) => stat?.size ?? 0));
  const files: InputFile[] = [];
  for (const [index, path] of paths.entries()) {
    const bytes = stats[index]?.isFile() ? onDisk(path, () => readFileSync(path)) : await readPipe(path);
    files.push({ name: path === STANDARD_INPUT ? "standard input" : path, bytes });
  }
  return files;
}

/** A pipe has no size until it has been read. */
async function readPipe(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      checkFileSizes([size]);
      chunks.push(chunk);
    }
  } catch (error) {
    throw explain(error, path);
  }
  return Buffer.concat(chunks);
}

/** A text, or a file in pieces. */
export function saveFile(path: string, content: string | Iterable<string | Uint8Array>): void {
  onDisk(path, () => {
    const file = openSync(path, "w");
    try {
      for (const piece of typeof content === "string" ? [content] : content) writeFileSync(file, piece);
    } finally {
      closeSync(file);
    }
  });
}
