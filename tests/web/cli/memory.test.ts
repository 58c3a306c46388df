import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { isOutOfMemory } from "../../../web/base/out-of-memory.ts";
import { COMMAND } from "./run.ts";

test("running out of memory has a plain message and an exit status of its own", () => {
  const args = ["--wasm-max-mem-pages=384", COMMAND, "simulate", "--students", "2000000"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 4, stdout: "" });
  expect(stderr).toMatch(/^There is not enough memory.*fewer years or districts at a time\.\n$/);
});

test("an array that cannot be had is told apart from a mistake", () => {
  const thrownBy = (length: number): unknown => {
    try {
      return new ArrayBuffer(length);
    } catch (error) {
      return error;
    }
  };
  expect([2 ** 50, -1].map(thrownBy).map(isOutOfMemory)).toEqual([true, false]);
});
