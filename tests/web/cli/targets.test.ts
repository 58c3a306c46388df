import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zip } from "../io/formats/workbook-file.ts";
import { workspace } from "./run.ts";

const { folder, run, write } = workspace();

test("options go into a settings file, which gives the same targets, and which an option overrides", () => {
  write(
    "scores.csv",
    "student,grade,year,score,level\nA,3,2024,250,1.2\nB,3,2024,300,3.0\nC,3,2024,300,3.0\n",
  );
  write("now.csv", "student,grade,teacher\nA,4,Rivera\nB,4,Chen\nD,K,Rivera\n");
  const levelsOf = (options) =>
    JSON.parse(run(`targets scores.csv ${options} --format json`).stdout).students.map(
      ({ student, targetLevel }) => [student, targetLevel],
    );
  const riveras = [
    ["A", 3.1],
    ["D", null],
  ];
  const chosen = "--enrollment now.csv --test wida --exit-rule 5.0 --target steps --target-years 2";
  expect(levelsOf(`${chosen} --where teacher=Rivera --save-settings saved.json`)).toEqual(riveras);
  expect(levelsOf("now.csv --settings saved.json --where teacher=Rivera")).toEqual(riveras);
  expect(levelsOf("now.csv --settings saved.json --target-years 4")).toEqual([
    ["A", 2.2],
    ["B", 3.5],
    ["D", null],
  ]);
  expect(run("targets scores.csv --settings now.csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a settings file"),
  });
});

test("settings inside a zip file are pointed out, and used when it is named", () => {
  write("one.csv", "student,grade,year,score,level\nA,3,2024,250,1.2\n");
  run("targets one.csv --test wida --exit-rule 5.0 --target steps --target-years 2 --save-settings one.json");
  const packed = ["one.csv", "one.json"].map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
  writeFileSync(join(folder, "all.zip"), zip(packed).bytes);
  expect(run("targets all.zip").stderr).toMatch(/all\.zip\/one\.json.*--settings/);
  const { students } = JSON.parse(run("targets all.zip --settings all.zip --format json").stdout);
  expect(students).toMatchObject([{ student: "A", targetLevel: 3.1 }]);
});
