import { expect, test } from "vitest";
import { workspace } from "./run.ts";

const { write, run } = workspace();
const json = (line: string) => JSON.parse(run(`${line} --format json`).stdout);

test("calibrate, then score into a cohort file that classify agrees with", () => {
  write("answers.csv", run("simulate-items --students 300 --save-design design.csv").stdout);
  const calibration = json("calibrate answers.csv --design design.csv --curves");
  expect(calibration.dimensions).toEqual(["listening", "speaking", "reading", "writing"]);
  expect(calibration.items[8]).toMatchObject({ item: "speaking1", slopes: [0, expect.any(Number), 0, 0] });
  expect(calibration.curves.information).toHaveLength(4);
  write("items.json", JSON.stringify(calibration));

  const score = "score answers.csv --items items.json --test elpa21 --year 2025";
  write("cohort.csv", run(`${score} --format csv`).stdout);
  const statuses = (rows: { student: string; status: string }[]) =>
    rows.map(({ student, status }) => [student, status]);
  const classified = json("classify cohort.csv");
  expect(statuses(classified.results)).toEqual(statuses(json(score).students));
  expect(classified.simulated).toBe(true);
});

test("scores of two years are a cohort that sgp reads, with their standard errors", {
  tags: ["long"],
}, () => {
  write("both.csv", run("simulate-items --design growth --students 300 --save-design occasions.csv").stdout);
  const direct = json("sgp both.csv --design occasions.csv");
  const { items } = json("calibrate both.csv --design occasions.csv");
  for (const [d, occasion] of ["prior", "current"].entries()) {
    const own = items.filter(({ item }: { item: string }) => item.startsWith(occasion));
    const single = own.map((item: { slopes: number[] }) => ({ ...item, slopes: [item.slopes[d]] }));
    write("one.json", JSON.stringify({ dimensions: [occasion], items: single }));
    write(
      `years/${occasion}.csv`,
      run(`score both.csv --items one.json --year ${2024 + d} --format csv`).stdout,
    );
  }
  const { students } = json("sgp years");
  const gaps = students.map(({ sgp }: { sgp: number }, at: number) =>
    Math.abs(sgp - direct.students[at].sgp),
  );
  expect(gaps).toHaveLength(300);
  expect(gaps.sort((a: number, b: number) => a - b)[150]).toBeLessThan(6);
});

test("bad input ends with status 2, and too little data with 3", () => {
  write("d.csv", "item,x\nq1,1\nq2,1\n");
  write("bad.csv", "q1,q2\n1,0\n1,right\n");
  write("few.csv", "q1,q2\n1,0\n0,1\n");
  expect(run("calibrate bad.csv --design d.csv")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('bad.csv, row 3, column "q2"'),
  });
  expect(run("calibrate few.csv --design d.csv")).toMatchObject({ status: 3, stdout: "" });
  expect(run("sgp few.csv --design d.csv").status).toBe(2);
  write("i.csv", "item,prior,current,d1\nq1,1,0,0\nq2,0,1,0\n");
  expect(run("sgp few.csv --items i.csv").status).toBe(3);
});
