import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("on a bare machine, npm test names all that it cannot install, and installs nothing", () => {
  const empty = mkdtempSync(join(tmpdir(), "exitcast-bare-"));
  onTestFinished(() => rmSync(empty, { recursive: true }));
  const { status, stdout, stderr } = spawnSync(process.execPath, ["scripts/test.js"], {
    env: { PATH: empty, EXITCAST_CACHE: empty, FIREFOX: join(empty, "firefox") },
    encoding: "utf8",
  });
  expect(status).toBe(1);
  expect(stderr).toContain("micromamba on PATH");
  expect(stderr).toContain("chromium-headless-shell, WebKitWebDriver, Xvfb, since there is no apt-get");
  expect(stderr).toContain("apt-get install chromium-headless-shell fonts-liberation webkit2gtk-driver xvfb");
  expect(stderr).toContain("The program that FIREFOX names");
  expect(stdout).not.toContain("== 2 of");
  expect(readdirSync(empty)).toEqual([]);
});
