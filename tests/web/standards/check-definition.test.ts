import { expect, test } from "vitest";
import { checkedDefinition, checkedRule } from "../../../web/standards/check-definition.ts";
import { problemsOf } from "../io/helpers.ts";

const table = (rows, more = {}) => ({ of: "score", source: "", levels: [2, 3], rows, ...more });
const row = (first, last, cuts = [300, 400]) => ({ grades: [first, last], cuts });
const link = {
  of: "score",
  source: "",
  rows: [
    [0, 5],
    [5, 12],
  ].map((grades) => ({ grades, before: [1, 2], after: 1 })),
};
const definition = (fields) => ({ id: "a", name: "A", judgedBy: "overall", ...fields });

test.each([
  [{ cuts: [table([row(0, 3), row(3, 5)])] }, "Grade 3 is in two rows of the cuts for score."],
  [
    { cuts: [table([row(0, 3)], { from: 2020 }), table([row(0, 0)], { from: 2020 })] },
    "Grade K is in two rows of the cuts for score from spring 2020.",
  ],
  [
    {
      scales: [
        { from: 0, name: "a" },
        { from: 2020, name: "b", links: [link] },
      ],
    },
    "Grade 5 is in two rows of the link",
  ],
  [
    { cuts: [table([row(0, 2, [400, 300])])] },
    '"cuts" in item 1 of "rows" in item 1 of "cuts" is at fault. The numbers must rise.',
  ],
  [{ judgedBy: "both" }, '"judgedBy" must be "overall" or "domains", not "both".'],
  [{ nmae: "A" }, '"nmae" is not known. Check its spelling.'],
  [{ judgedBy: "domains", cuts: [table([row(0, 2)])] }, "cuts for levels 2, 3, 4 and 5."],
])("the definition %j is refused, by its file's name", (fields, message) => {
  expect(problemsOf(() => checkedDefinition(definition(fields), "ours.json"))).toMatchObject([
    { file: "ours.json", message: expect.stringContaining(message) },
  ]);
});

test("tables for other springs, or for other grades, do not overlap", () => {
  const cuts = [table([row(0, 3)]), table([row(4, 12)]), table([row(0, 12)], { from: 2020 })];
  expect(checkedDefinition(definition({ cuts })).cuts).toHaveLength(3);
});

const ruleWith = (condition) => ({ routes: [{ conditions: [condition] }] });
const PLACE = 'in item 1 of "conditions" in item 1 of "routes"';

test.each([
  [{}, '"routes" is missing.'],
  [{ routes: [] }, '"routes" needs 1 item or more.'],
  [4.8, "it must be a group of fields in curly brackets, not 4.8."],
  [ruleWith({ of: ["score"], level: "4.8" }), `"level" ${PLACE} must be a number, not "4.8".`],
  [ruleWith({ of: ["score"], level: 48 }), `"level" ${PLACE} must be 9 or less, not 48.`],
  [ruleWith({ of: "score", level: 4 }), `"of" ${PLACE} must be a list in square brackets, not "score".`],
])("the rule %j is refused in plain words", (rule, message) => {
  expect(problemsOf(() => checkedRule(rule, "rule.json"))).toMatchObject([
    { file: "rule.json", message: `The exit rule cannot be used: ${message}` },
  ]);
});
