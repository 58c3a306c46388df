import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findProgram } from "../../../scripts/programs.js";
import { condaEnvironment } from "../../../scripts/toolchain.js";
import { type DrivenBrowser, openSession } from "./webdriver.ts";

/** The browser's own traffic is no business of the tests. */
const QUIET = {
  "network.proxy.type": 0,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

export async function launchFirefox(downloads: string): Promise<DrivenBrowser> {
  const binary = findProgram("FIREFOX");
  const program = join(condaEnvironment("geckodriver"), "bin", "geckodriver");
  const driver = spawn(program, ["--host", "127.0.0.1", "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [greeting] = await once(createInterface(driver.stdout), "line");
  const origin = `http://${/Listening on (\S+)/.exec(greeting)?.[1]}`;

  const prefs = {
    ...QUIET,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  const options = { "moz:firefoxOptions": { binary, args: ["-headless"], prefs } };
  return openSession(origin, options, () => driver.kill());
}
