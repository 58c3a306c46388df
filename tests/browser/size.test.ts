import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BUILT_PAGE } from "./support/chromium.js";

// The allowance rose from 1 MB with the built-in reference, the states and the redesigned views.
test("the page is under 1.3 MB gzipped", () => {
  expect(gzipSync(readFileSync(BUILT_PAGE)).length).toBeLessThan(1_300_000);
});
