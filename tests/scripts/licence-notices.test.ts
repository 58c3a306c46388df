import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ENGINE = ["Exitcast", "Eigen", "Emscripten", "musl", "LLVM's"];

function noticesIn(file: string) {
  const text = readFileSync(file, "utf8");
  const notices = text.slice(text.indexOf("Licenses of Exitcast"));
  return { text, notices, names: notices.match(/(?<=^======== )\S+/gm) };
}

test("the page has the licences of its own libraries, its worker's and the engine's, in a comment in its body", () => {
  const { notices, names } = noticesIn("dist/index.html");
  const libraries = ["preact", "@preact/signals", "d3-scale", "d3-array", "fflate", "papaparse"];
  expect(names).toEqual(expect.arrayContaining([...ENGINE, ...libraries]));
  expect(names).not.toContain("commander");
  expect(notices).toContain(readFileSync("node_modules/preact/LICENSE", "utf8").trim());
  expect(notices).toMatch(/Mozilla\s+Public License v\. 2\.0[\s\S]*source code is at https:/);
  expect(notices.slice(notices.indexOf("-->"))).toMatch(/^-->\s*<\/body>/);
});

// These builds are not minified, and say which file each piece of code came from.
test.for(["dist/cli.js", "dist/api.js"])("%s has the licence of every package that is in it", (file) => {
  const { text, names } = noticesIn(file);
  const bundled = text.match(
    /(?<=^\/\/#region \S*node_modules\/)(@[^/]+\/)?[^/]+(?!\S*node_modules)(?=\/)/gm,
  );
  expect(bundled).toContain("fflate");
  expect(names).toEqual(expect.arrayContaining([...ENGINE, ...bundled]));
});
