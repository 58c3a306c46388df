#!/usr/bin/env node
// When V8's heap runs out it aborts the process, which nothing inside can catch. So the work is done in a child.
import { spawn } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const OUT_OF_MEMORY = 4;
// What an abort exits with on Windows.
const ABORTED = 134;

const start = new URL("start.cjs", import.meta.url);
const args = process.argv.slice(2);

function supervise() {
  // A shell passes <(command) as a path to one of this process's descriptors.
  const named = args.flatMap((arg) => /\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(arg)?.[1] ?? []).map(Number);
  const stdio = Array.from({ length: Math.max(2, ...named) + 1 }, (_, fd) =>
    fd <= 2 || (named.includes(fd) && existsSync(`/dev/fd/${fd}`)) ? fd : "ignore",
  );
  const child = spawn(process.execPath, [...process.execArgv, fileURLToPath(start), ...args], {
    stdio: [...stdio, "ipc"],
    // The work uses no network, and Node reads every one of these certificates as it starts.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
    process.on(signal, () => child.kill(signal));
  // A child that is stopped during a save cannot remove its hidden draft, which may name students.
  const drafts = [];
  child.on("message", ({ draft }) => draft && drafts.push(draft));
  child.on("close", (status, signal) => {
    for (const draft of drafts) rmSync(draft, { force: true });
    // SIGKILL is how the system ends a process that it has no memory for.
    if (status === ABORTED || ["SIGABRT", "SIGTRAP", "SIGKILL"].includes(signal)) {
      console.error(
        "There is not enough memory for this many students. Close other programs, or use fewer years or districts at a time.",
      );
      process.exitCode = OUT_OF_MEMORY;
    } else if (signal) {
      process.removeAllListeners(signal);
      process.kill(process.pid, signal);
    } else {
      process.exitCode = status;
    }
  });
}

if (!existsSync(new URL("../../dist/cli.bytecode", import.meta.url))) {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  console.error(`Exitcast has not been built yet. Run "npm ci" in ${root}`);
  process.exitCode = 1;
} else if (args[0] === "open") {
  // A server needs little memory, and must not outlive this process however that ends.
  await import(start.href);
} else {
  supervise();
}
