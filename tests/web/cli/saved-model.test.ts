import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { workspace } from "./run.ts";

const { folder, write, run } = workspace();
const example = readFileSync("public/example-study.csv", "utf8");
const read = (name: string) => readFileSync(join(folder, name), "utf8");

beforeAll(() => {
  write("district.csv", example.replaceAll("School 01", "</script><b>"));
  expect(run("fit district.csv --save model.json --save-page page.html").status).toBe(0);
});

test("forecast --using gives what forecast gives", () => {
  const chances = (line: string) =>
    JSON.parse(run(`${line} --format json`).stdout).students.flatMap(({ exitBy }) => exitBy);
  const fitted = chances("forecast district.csv");
  expect(fitted.length).toBeGreaterThan(10);
  expect(chances("forecast district.csv --using model.json")).toEqual(
    fitted.map((chance) => expect.closeTo(chance, 9)),
  );
});

test("the saved page holds the model, and a school's name cannot break out of it", () => {
  const [, data] = /id="saved-model">([^<]*)<\/script>\n<\/body>/.exec(read("page.html"));
  expect(JSON.parse(data)).toEqual(JSON.parse(read("model.json")));
  expect(read("model.json")).toContain("</script><b>");
});

test("plan prints a table with counts in bands, and saves a workbook", () => {
  const { stdout } = run("plan district.csv --using model.json --format csv --workbook plan.xlsx");
  expect(stdout).toMatch(/^school,latest_grade,years_ahead,year,students,exits,/);
  expect(stdout).toMatch(/\nAll,All,1,,25 to 29,\d+,/);
  expect(existsSync(join(folder, "plan.xlsx"))).toBe(true);
});

test.for([
  ["forecast district.csv --using missing.json", /missing\.json: There is no such file/],
  ["forecast district.csv --using district.csv", /not a saved Exitcast model/],
  ["forecast district.csv --using model.json --model m3", /cannot be used with/],
  ["fit district.csv --save district.csv", /would overwrite/],
  ["plan district.csv --smallest-group 3", /from 10 to/],
])("%s is refused", ([line, message]) => {
  expect(run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
