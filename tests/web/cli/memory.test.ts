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

test("so has running out of V8's heap, which aborts the process that does the work", () => {
  const args = ["--max-old-space-size=32", COMMAND, "simulate", "--students", "200000", "--format", "table"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 4, stdout: "" });
  expect(stderr).toMatch(/heap out of memory.*\nThere is not enough memory.*at a time\.\n$/s);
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
