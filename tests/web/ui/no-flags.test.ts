import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROOT = new URL("../../../", import.meta.url);
// A CSS variable, read or set, is no flag.
const FLAG = /(?<![\w[-]|var\(|style=\{\{ ")--[a-z]{2}/;

test("nothing that the page can show quotes a command-line flag", () => {
  const sources = ["web", "cpp"]
    .flatMap((folder) =>
      readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((path) => /\.(tsx?|html)$/.test(path) || path.endsWith(".cpp"))
    .filter((path) => !/^web.(cli|engine.generated)\b/.test(path));
  const quoting = sources.flatMap((path) =>
    readFileSync(new URL(path, ROOT), "utf8")
      .split("\n")
      // In C++ only the strings count, since two dashes are also an operator.
      .filter((line) => FLAG.test(path.endsWith(".cpp") ? (line.match(/".*"/)?.[0] ?? "") : line))
      .map((line) => `${path}: ${line.trim()}`),
  );
  expect(sources.length).toBeGreaterThan(300);
  expect(quoting).toEqual([]);
});
