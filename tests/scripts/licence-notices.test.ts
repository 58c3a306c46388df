import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ENGINE = ["Exitcast", "Eigen", "Emscripten", "musl", "LLVM's"];

function noticesIn(file: string) {
  const text = readFileSync(file, "utf8");
  const notices = text.slice(text.indexOf("Licenses of Exitcast"));
  return { notices, names: notices.match(/(?<=^======== )\S+/gm) };
}

test("the page has the licences of its own libraries, its worker's and the engine's, in a comment in its body", () => {
  const { notices, names } = noticesIn("dist/index.html");
  const libraries = [
    "preact",
    "@preact/signals",
    "d3-scale",
    "d3-array",
    "fflate",
    "papaparse",
    "@e965/xlsx",
    "@zip.js/zip.js",
    "saxen",
  ];
  expect(names).toEqual(expect.arrayContaining([...ENGINE, ...libraries]));
  expect(names).not.toContain("commander");
  expect(notices).toContain(readFileSync("node_modules/preact/LICENSE", "utf8").trim());
  expect(notices).toMatch(/Mozilla\s+Public License v\. 2\.0[\s\S]*source code is at https:/);
  expect(notices.slice(notices.indexOf("-->"))).toMatch(/^-->\s*<\/body>/);
});

test.for([
  ["dist/cli.cjs", ["commander", "fflate", "papaparse", "valibot"]],
  ["dist/api.js", ["fflate", "papaparse", "valibot"]],
] as const)("%s ends in the licences of its own libraries and the engine's", ([file, libraries]) => {
  const { notices, names } = noticesIn(file);
  expect(names).toEqual(expect.arrayContaining([...ENGINE, ...libraries]));
  expect(names).not.toContain("preact");
  expect(notices.slice(notices.indexOf("*/"))).toBe("*/\n");
});
