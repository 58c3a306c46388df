// WebKitGTK, which has Safari's engine. It has no headless mode, so it gets a display of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import { vi } from "vitest";
import { findProgram } from "../../../scripts/programs.js";
import { type DrivenBrowser, openSession } from "./webdriver.ts";

/** The driver cannot pick one itself. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** `home` takes whatever the browser writes. */
export async function launchWebKit(home: string): Promise<DrivenBrowser> {
  const [xvfb, program] = [findProgram("XVFB"), findProgram("WEBKIT_DRIVER")];
  const screen = spawn(xvfb, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(createInterface(screen.stdout), "line");
  const port = await freePort();
  const driver = spawn(program, ["--host=127.0.0.1", `--port=${port}`], {
    env: { ...process.env, HOME: home, DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
  });
  const stop = (): void => {
    driver.kill();
    screen.kill();
  };
  const origin = `http://127.0.0.1:${port}`;
  // If it never answers, opening the session says so.
  await vi.waitFor(() => fetch(`${origin}/status`), 30_000).catch(() => {});
  return openSession(origin, {}, stop);
}
