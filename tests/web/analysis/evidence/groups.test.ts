import { expect, test } from "vitest";
import { run } from "../../../../web/app/run.ts";
import { csvFile, simulatedRows } from "../helpers.ts";

const rows = simulatedRows({ exit: "hazard", students: 150, schools: 4 });
const isFirst = (at) => rows[at - 1]?.student !== rows[at].student;
const isInProgram = ({ student }) => Number(student.slice(-2)) % 2 === 0;

async function compare(valueAt) {
  const results = [
    csvFile(
      "tests.csv",
      rows.map((row, at) => ({ ...row, program: valueAt(row, at) })),
    ),
  ];
  const settings = { model: { model: "m3", method: "laplace" } };
  const { data } = await run({ task: "groups", by: "program", files: { results }, settings });
  return data;
}

const plain = await compare((row) => (isInProgram(row) ? "Y" : "N"));

test("the medians and the association both go by a student's first record", async () => {
  const moved = await compare((row, at) => (isInProgram(row) && (isFirst(at) || row.score < 60) ? "Y" : "N"));
  expect(plain.association.contrasts).toHaveLength(1);
  expect(moved).toEqual(plain);
});

test.for(["Y", "Dual language"])("in a column of %s and blank, blank is no", async (mark) => {
  const { times, association } = await compare((row) => (isInProgram(row) ? mark : ""));
  expect(times.map(({ group }) => group)).toEqual(["No", mark]);
  expect(times.map(({ students }) => students)).toEqual(plain.times.map(({ students }) => students));
  const sizeOf = ({ contrasts: [{ total }] }) => Math.abs(total.estimate);
  expect(sizeOf(association)).toBeCloseTo(sizeOf(plain.association), 2);
});
