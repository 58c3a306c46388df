import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, workspace } from "./run.ts";

const { run } = workspace();

async function open(...args: string[]): Promise<URL> {
  const child = spawn(process.execPath, [COMMAND, "open", ...args]);
  onTestFinished(() => void child.kill());
  const [printed] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  return new URL(String(printed).trim());
}

test("it serves the page on loopback, and nothing else", async () => {
  const url = await open("--port", "0");
  expect(url.hostname).toBe("127.0.0.1");
  const page = await (await fetch(url)).text();
  expect(page === readFileSync(new URL("../../../dist/index.html", import.meta.url), "utf8")).toBe(true);
  expect((await fetch(new URL("cli.cjs", url))).status).toBe(404);
  expect((await fetch(url, { method: "POST" })).status).toBe(405);
});

test("a busy port is passed over, unless it was asked for", async () => {
  const first = await open();
  expect((await open()).port).not.toBe(first.port);
  expect(run(`open --port ${first.port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use"),
  });
});
