// Every report of every example, beside the stored one. `npm run golden` stores them afresh.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { workspace } from "../web/cli/run.ts";

const { run } = workspace();
const example = (name) => fileURLToPath(new URL(`../../public/example-${name}.csv`, import.meta.url));

const EXAMPLES = {
  study: `${example("study")} --cuts ${example("study-cuts")}`,
  elpa21: example("elpa21"),
};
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
];

const toThreeDecimals = (text) =>
  text.replace(/-?\d+\.\d{4,}(e-\d+)?/g, (number) => Number(number).toFixed(3));

test.each(CASES)("%s", async (name, command) => {
  const { status, stdout } = run(`${command} --format csv`);
  expect(status).toBe(0);
  await expect(toThreeDecimals(stdout).replaceAll("\r", "")).toMatchFileSnapshot(`stored/${name}.csv`);
});
