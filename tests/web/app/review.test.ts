import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { district, filesOf, mean } from "../../worlds/judge.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf as exportsOf } from "../../worlds/wida-outcomes.ts";

const reviewOf = async (files, by) => {
  const { data, csv } = await run({ task: "review", files, by });
  return { ...data, students: [...data.students], csv };
};
const shareWithin = (scores) =>
  mean(scores.filter(({ result }) => result).map(({ result }) => Number(result === "within")));
const rangesOf = ({ students }) => students.map(({ student, low, high }) => [student, low, high]);

describe("one score", async () => {
  const made = district(1, "n=2000");
  const tests = made.tests.map((row) => ({ ...row, room: `Room ${row.grade}` }));
  const last = Math.max(...tests.map(({ year }) => Number(year)));
  const [earlier, newest] = [
    tests.filter(({ year }) => year < last),
    tests.filter(({ year }) => Number(year) === last),
  ];
  const review = await reviewOf(filesOf(tests, made.cuts), ["room"]);

  test("the ranges hold 75% to 85% of scores", () => {
    expect(Math.abs(shareWithin(review.students) - 0.8)).toBeLessThan(0.05);
  });

  test("everyone tested that spring is listed, and each result agrees with its numbers", () => {
    const seen = new Set(earlier.map(({ student }) => student));
    expect(review.students.map(({ student, score }) => [student, score]).sort()).toEqual(
      newest.map(({ student, score }) => [student, Number(score)]).sort(),
    );
    for (const { student, score, low, high, result, reason } of review.students) {
      if (seen.has(student)) expect(result).toBe(score < low ? "below" : score > high ? "above" : "within");
      else expect([low, high, result, reason]).toEqual([null, null, null, "No earlier test"]);
    }
  });

  test("totals go by that spring's school, and by any column", () => {
    expect(review.totals.map(({ column }) => column)).toEqual(["school", "room"]);
    for (const { column, groups } of review.totals) {
      for (const { group, students, below, within, above, withoutRange } of groups) {
        expect(students).toBe(newest.filter((row) => row[column] === group).length);
        expect(below + within + above + withoutRange).toBe(students);
      }
    }
    const lines = [...review.csv()].join("").trimEnd().split("\n");
    expect([lines[0].trim(), lines.length - 1]).toEqual([
      "student,name,school,room,year,grade,score,expected,low,high,result,reason",
      newest.length,
    ]);
  });

  test("the spring's own scores move no range", async () => {
    const raised = tests.map((row) =>
      Number(row.year) === last ? { ...row, score: Number(row.score) + 30 } : row,
    );
    const other = await reviewOf(filesOf(raised, made.cuts));
    expect(rangesOf(other)).toEqual(rangesOf(review));
    expect(other.total.above).toBeGreaterThan(2 * review.total.above);
  });

  test("last year's saved model reviews one school, and this year's does not", async () => {
    const { school } = newest[0];
    const own = new Set(
      newest
        .filter((row) => row.school === school)
        .slice(0, 12)
        .map(({ student }) => student),
    );
    const using = async (fitted) => {
      const text = (await run({ task: "fit", files: filesOf(fitted, made.cuts) })).saveModel();
      const model = { name: "model.json", bytes: new TextEncoder().encode(text) };
      return reviewOf({ ...filesOf(tests.filter(({ student }) => own.has(student))), model });
    };
    const { students, notes } = await using(earlier);
    expect(notes[0]).toMatch(/saved model/);
    const judged = students.filter(({ result }) => result);
    expect(judged.length).toBeGreaterThan(5);
    for (const { student, expected, low, high } of judged) {
      const inDistrict = review.students.find((one) => one.student === student);
      expect(Math.abs(expected - inDistrict.expected)).toBeLessThan((high - low) / 4);
    }
    await expect(using(tests)).rejects.toThrow(/may have seen spring/);
  });

  test("one spring alone has nothing to be compared with", async () => {
    await expect(reviewOf(filesOf(newest, made.cuts))).rejects.toThrow(/no test before spring/);
  });
});

test("four domains: the lowest one's range holds, as each domain's does in its own points", async () => {
  const { tests, cuts } = district(1, "n=1500 domains");
  const { students, year } = await reviewOf(filesOf(tests, cuts));
  expect(Math.abs(shareWithin(students) - 0.8)).toBeLessThan(0.05);
  const sides = ["below", "above"].map((side) =>
    mean(students.filter(({ result }) => result).map(({ result }) => Number(result === side))),
  );
  for (const share of sides) expect(Math.abs(share - 0.1)).toBeLessThan(0.05);
  expect(Math.abs(shareWithin(students.flatMap(({ domains }) => Object.values(domains))) - 0.8)).toBeLessThan(
    0.05,
  );
  const { reading } = tests.find((row) => row.student === students[0].student && Number(row.year) === year);
  expect(students[0].domains.reading.score).toBe(Number(reading));
});

test("WIDA's first spring on its new scale is reviewed on that scale", async () => {
  const { students, year } = await reviewOf({
    results: exportsOf(widaDistrict(1, { last: 2026, entrants: 200 })),
  });
  expect(year).toBe(2026);
  expect(Math.abs(shareWithin(students) - 0.8)).toBeLessThan(0.05);
});
