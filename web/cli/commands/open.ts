import { spawn } from "node:child_process";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { writeCsv } from "../../app/index.ts";
import { InputError } from "../../base/problem.ts";
import { print } from "../formats.ts";
import { addCommonOptions, type CommonFlags, wholeNumber } from "../options.ts";
import { LOOPBACK, readPage, servePage } from "../page-server.ts";
import { tell } from "../terminal.ts";

const USUAL_PORT = 8421;
const ANY_PORT = 0;

export function addOpen(program: Command): void {
  const command = program
    .command("open")
    .description("serve the page to this computer alone")
    .option(
      "--port <n>",
      `port to listen on (default: ${USUAL_PORT}, or any free one)`,
      wholeNumber(0, 65_535),
    );
  addCommonOptions(command).action(open);
}

async function open({ port, format }: CommonFlags & { port?: number }): Promise<void> {
  const server = await listen(readPage(), port);
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  print({ format }, { data: { url }, csv: () => writeCsv(["url"], [[url]]) }, () => `${url}\n`);
  tell("Exitcast is running. Press Ctrl+C to stop it.");
  if (process.stdout.isTTY) launchBrowser(url);
}

async function listen(page: Uint8Array, port: number | undefined): Promise<Server> {
  try {
    return await servePage(page, port ?? USUAL_PORT);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    if (port === undefined) return servePage(page, ANY_PORT);
    throw new InputError({
      message: `Port ${port} is ${code === "EACCES" ? "not open to this user" : "in use"}.`,
      fix: "Choose another, or leave out --port.",
    });
  }
}

function launchBrowser(url: string): void {
  const launchers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(launchers[process.platform] ?? "xdg-open", [url], { detached: true, stdio: "ignore" })
    .on("error", () => tell("Open that address in your browser."))
    .unref();
}
