#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const bundle = new URL("../../dist/cli.js", import.meta.url);

if (existsSync(bundle)) {
  await import(bundle.href);
} else {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  console.error(`Exitcast has not been built yet. Run "npm ci" in ${root}`);
  process.exitCode = 1;
}
