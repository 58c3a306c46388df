import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  fchmodSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { checkFileSizes, isHidden } from "../app/index.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";

const STANDARD_INPUT = "-";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  ENOTDIR: "There is no such file or folder.",
  EACCES: "Permission was denied.",
  EPERM: "Permission was denied.",
  EISDIR: "This is a folder, and a file is needed.",
  EBUSY: "Another program has the file open.",
};

const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

function explain(error: unknown, path: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  if (NO_ROOM.includes(code))
    return new InputError({ file: path, message: "The disk is full.", fix: "Make room, and try again." });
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

function statOf(path: string): Stats | undefined {
  return onDisk(path, () => statSync(path, { throwIfNoEntry: false }));
}

/** Where writing to `path` ends up, past any links, whether or not a file is there yet. */
function destinationOf(path: string): string {
  return onDisk(path, () => {
    if (statOf(path)) return realpathSync(path);
    const folder = realpathSync(dirname(path));
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? destinationOf(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  });
}

/** A device or a pipe, such as /dev/null, which has no contents to lose. */
function isStream(path: string): boolean {
  return statOf(path)?.isFile() === false;
}

export function isSameOutput(path: string, other: string): boolean {
  if (isStream(path) || isStream(other)) return false;
  // Other systems' disks usually ignore case.
  const [a, b] = [path, other]
    .map(destinationOf)
    .map((name) => (process.platform === "linux" ? name : name.toLowerCase()));
  return a === b;
}

/** Whether the shell has sent standard output to this file. */
export function isStandardOutput(path: string): boolean {
  const [file, output] = [statOf(path), fstatSync(1)];
  return file?.isFile() === true && file.dev === output.dev && file.ino === output.ino;
}

type Content = string | Iterable<string | Uint8Array>;

function write(path: string, content: Content, before?: (file: number) => void): void {
  const file = openSync(path, "w");
  try {
    before?.(file);
    for (const piece of typeof content === "string" ? [content] : content) writeFileSync(file, piece);
    if (fstatSync(file).isFile()) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** A text, or a file in pieces. It is written beside the old file, which it replaces only once it is whole. */
export function saveFile(path: string, content: Content): void {
  onDisk(path, () => {
    if (isStream(path)) return write(path, content);
    const [old, destination] = [statOf(path), destinationOf(path)];
    if (old) accessSync(destination, constants.W_OK);
    const draft = join(dirname(destination), `.exitcast-${crypto.randomUUID()}`);
    // For exitcast.js, which outlives this process.
    process.send?.({ draft });
    try {
      write(draft, content, (file) => old && fchmodSync(file, old.mode));
      renameSync(draft, destination);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** Node's own stream for a file takes no notice when a full disk accepts only part of a write. */
export function writeStandardOutput(text: string): void {
  const output = fstatSync(1);
  if (process.stdout.isTTY || output.isFIFO() || output.isSocket()) process.stdout.write(text);
  else onDisk("standard output", () => writeFileSync(1, text));
}
