import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BUILT_PAGE } from "./support/chromium.js";

test("the page is under 1 MB gzipped", () => {
  expect(gzipSync(readFileSync(BUILT_PAGE)).length).toBeLessThan(1_000_000);
});
