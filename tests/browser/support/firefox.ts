// Playwright drives only its own build of Firefox, so the ordinary one is driven through geckodriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findProgram } from "../../../scripts/programs.js";
import { condaEnvironment } from "../../../scripts/toolchain.js";

/** The browser's own traffic is no business of the tests. */
const QUIET = {
  "network.proxy.type": 0,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

export interface Firefox {
  /** A WebDriver command, by its path within the session. */
  send(path: string, body?: object): Promise<unknown>;
  close(): Promise<void>;
}

export async function launchFirefox(downloads: string): Promise<Firefox> {
  const binary = findProgram("FIREFOX");
  const program = join(condaEnvironment("geckodriver"), "bin", "geckodriver");
  const driver = spawn(program, ["--host", "127.0.0.1", "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [greeting] = await once(createInterface(driver.stdout), "line");
  const origin = `http://${/Listening on (\S+)/.exec(greeting)?.[1]}`;

  const request = async (method: string, path: string, body?: object) => {
    const { value } = await (
      await fetch(origin + path, {
        method,
        headers: { "content-type": "application/json" },
        body: body && JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const prefs = {
    ...QUIET,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  const options = {
    "moz:firefoxOptions": { binary, args: ["-headless"], prefs },
    timeouts: { script: 120_000 },
  };
  try {
    const { sessionId } = await request("POST", "/session", { capabilities: { alwaysMatch: options } });
    return {
      send: (path, body = {}) => request("POST", `/session/${sessionId}${path}`, body),
      close: () => request("DELETE", `/session/${sessionId}`).finally(() => driver.kill()),
    };
  } catch (error) {
    driver.kill();
    throw error;
  }
}
