import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./measure.ts";

export const RELEASE = "55289cb";

/** Builds the last release from the repository's history, once, and returns its folder. */
export function buildRelease() {
  const folder = join(scratch, RELEASE);
  if (existsSync(join(folder, "dist/api.js"))) return folder;
  mkdirSync(folder, { recursive: true });
  const input = execFileSync("git", ["archive", RELEASE], { maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x", "-C", folder], { input });
  execFileSync("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], { cwd: folder });
  return folder;
}
