// Every report of every example, beside the stored one. `npm run golden` stores them afresh.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { workspace } from "../web/cli/run.ts";

const { run, folder } = workspace();
const example = (name) => fileURLToPath(new URL(`../../public/example-${name}.csv`, import.meta.url));

const EXAMPLES = {
  study: `${example("study")} --cuts ${example("study-cuts")}`,
  elpa21: example("elpa21"),
};
// A roster of its own, so that the example's classes can be recast without moving these.
const WIDA = `${example("wida")} --enrollment ${fileURLToPath(new URL("wida-roster.csv", import.meta.url))}`;
const REPORTS = {
  fit: "fit --model m5",
  "forecast-m5": "forecast --model m5 --method laplace",
  forecast: "forecast",
  exits: "plan --table exits",
  proficient: "plan --table proficient",
  medians: "plan --table medians",
  students: "plan --table students",
};
const CASES = [
  ...Object.entries(EXAMPLES).flatMap(([name, files]) =>
    Object.entries(REPORTS).map(([report, command]) => [`${name}-${report}`, `${command} ${files}`]),
  ),
  ["elpa21-rules", `rules ${EXAMPLES.elpa21}`],
  ["elpa21-targets", `targets --target louisiana --where Grade=3 ${EXAMPLES.elpa21}`],
  ["elpa21-families", `families --where Grade=3 ${EXAMPLES.elpa21}`],
  ["wida-forecast", `forecast --where Grade=3 --where Grade=7 ${WIDA}`],
  ["wida-students", `plan --table students --target steps --where Grade=3 --where Grade=7 ${WIDA}`],
  ["wida-targets", `targets --target steps --where Grade=3 --where Grade=7 ${WIDA}`],
  ["wida-review", `review --where Grade=3 --where Grade=7 ${WIDA}`],
  ["wida-families", `families --target steps --where Grade=3 ${WIDA}`],
];

const toThreeDecimals = (text) =>
  text.replace(/-?\d+\.\d{4,}(e-\d+)?/g, (number) => Number(number).toFixed(3));

test.each(CASES)("%s", async (name, command) => {
  const { status, stdout } = run(`${command} --format csv`);
  expect(status).toBe(0);
  await expect(toThreeDecimals(stdout).replaceAll("\r", "")).toMatchFileSnapshot(`stored/${name}.csv`);
});

test("wida-report", async () => {
  const { status, stdout } = run(`report --target steps --save report.html --format csv ${WIDA}`);
  expect(status).toBe(0);
  await expect(toThreeDecimals(stdout).replaceAll("\r", "")).toMatchFileSnapshot("stored/wida-report.csv");
  const words = readFileSync(join(folder, "report.html"), "utf8")
    .replace(/<style>.*?<\/style>/gs, "")
    .replace(/<\/(h\d|p|tr|li|svg|caption|figcaption)>/g, "\n")
    .replace(/(<[^>]*>)+/g, " ");
  await expect(words).toMatchFileSnapshot("stored/wida-report-pages.txt");
});
