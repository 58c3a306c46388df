import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCuts } from "../../../web/io/cuts/read-cuts.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";

const ROOT = new URL("../../../", import.meta.url);
const load = (path: string) => ({ name: path, bytes: readFileSync(new URL(path, ROOT)) });

test("the templates are read as they are", () => {
  for (const name of ["template.csv", "template-elpa21.csv"]) {
    const { account } = readCohort([load(`public/${name}`)]);
    expect(account).toMatchObject({ studentsUsed: 2, entries: [], notes: [], unusedColumns: [] });
  }
  expect(readCuts(load("public/template-cuts.csv"))[0].of).toBe("score");
});

test("a panel that R wrote keeps its repeated grades, and has the counts that R gave", () => {
  const { rows, students, schools } = JSON.parse(String(load("tests/reference/lme4/answer.json").bytes));
  const { cohort, account } = readCohort([load("tests/reference/lme4/growth.csv")], {
    columns: { student: "childid", school: "schoolid", score: "math" },
    time: "year",
  });
  expect(account).toMatchObject({ rowsUsed: rows, studentsUsed: students });
  expect(cohort.schools).toHaveLength(schools);
});

describe.skipIf(!existsSync(new URL("../shared/data", ROOT)))(
  "public data (skipped without ../shared)",
  () => {
    test("the English learner panel", () => {
      const { cohort, account } = readCohort([load("../shared/data/english_learner_panel.csv")]);
      expect(account).toMatchObject({
        rowsUsed: 22_524,
        studentsUsed: 9_366,
        reasons: [{ rule: "unusualScore" }],
      });
      expect(cohort.schools).toHaveLength(231);
      expect(cohort.exited?.filter((outcome) => outcome === 1)).toHaveLength(3_767);
    });

    test("egsingle keeps its repeated grades", () => {
      const columns = { student: "childid", school: "schoolid", score: "math" };
      const { cohort, account } = readCohort([load("../shared/data/egsingle.csv")], {
        columns,
        time: "year",
      });
      expect(account).toMatchObject({
        rowsUsed: 7_230,
        studentsUsed: 1_721,
        reasons: [{ rule: "unusualScore" }],
      });
      expect(cohort.schools).toHaveLength(60);
    });
  },
);
