// Results go to standard output. Everything else goes to standard error.
import { type Progress, READING } from "../app/index.ts";
import { writeStandardOutput } from "./disk.ts";

const CLEAR_LINE = "\r\x1b[K";

/** Names and ids come from files, and must not move the cursor, recolour the screen or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, "\uFFFD");
}

export function printResult(text: string): void {
  clearProgress();
  writeStandardOutput(text);
}

export function tell(line: string): void {
  clearProgress();
  process.stderr.write(`${printable(line)}\n`);
}

export function tellNotes(notes: string[]): void {
  for (const note of notes) tell(`Note: ${note}`);
}

/** A line that rewrites itself on a terminal, and a line per stage in a log. */
export function progressReporter(): Progress {
  let shown = "";
  return (stage, fraction) => {
    const { isTTY } = process.stderr;
    // In a log, the account of what was read says as much.
    if (stage === READING && !isTTY) return;
    const line = isTTY ? `${CLEAR_LINE}${stage} ${Math.round(100 * fraction)}%` : `${stage}\n`;
    if (line !== shown) process.stderr.write(line);
    shown = line;
  };
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** A reader such as `head` may stop early, which is not a failure. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
}
