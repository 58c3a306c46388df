import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { classifyCohort } from "../../../web/analysis/rules/classify.ts";
import { resolveStandard } from "../../../web/analysis/rules/resolve.ts";
import { DOMAINS } from "../../../web/cohort/cohort.ts";
import { loadEngine } from "../../../web/engine/engine.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { workbook, zip } from "../io/formats/workbook-file.ts";
import { portalExport, portalRow } from "../io/vendor-files.ts";
import { workspace } from "./run.ts";

const { folder, run, write } = workspace();

test("a zip file of exports and workbooks is read, and the file's own status stands", () => {
  const skipped = portalRow("2", {
    "Speaking Scale Score": "N",
    "Speaking Performance": "N",
    "Grade 1 ELPT Summative Performance": "Progressing",
  });
  const book = workbook({
    Tests: [
      ["student", "grade", ...DOMAINS],
      ["1", "K", 400, 400, 400, 400],
    ],
  });
  writeFileSync(join(folder, "all.zip"), zip([portalExport([portalRow("1"), skipped]), book]).bytes);
  expect(run("classify all.zip")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/book.xlsx: .*--year/),
  });

  const { stdout, stderr } = run("classify all.zip --year book.xlsx=2022-23 --format json");
  expect(stderr).toContain("Recognized: ELPA21 portal export (1 file).");
  expect(JSON.parse(stdout).results).toMatchObject([
    { student: "1", year: 2023, status: "Emerging" },
    { student: "1", year: 2024, status: "Proficient" },
    { student: "2", status: "Progressing", levels: { speaking: null } },
  ]);
});

test("a mapping and the cuts are saved, and used again", () => {
  write("odd.csv", "pupil,grade,L,speaking,reading,writing\n=1+1,3,536,572,610,603\n");
  write("roster.csv", "pupil,grade\n=1+1,4\n");
  const first = run(
    "classify odd.csv --column student=pupil --column listening=L --save-mapping map.csv --save-cuts cuts.csv --format csv",
  );
  expect(first.stdout).toContain(`\n"'=1+1",3,,Proficient,`);
  const again = run("classify odd.csv --mapping map.csv --cuts cuts.csv --roster roster.csv --format csv");
  expect(again).toMatchObject({ stdout: first.stdout, stderr: expect.stringContaining("read as a roster") });
});

const EXPORTS = fileURLToPath(new URL("../../reference/district/exports", import.meta.url));

describe("a district's 54 exports", () => {
  test("levels and status computed from scores and cuts alone equal the files' own", async () => {
    const files = readdirSync(EXPORTS).map((name) => ({ name, bytes: readFileSync(join(EXPORTS, name)) }));
    const stated = files.flatMap(({ name, bytes }) => {
      const [, ...rows] = Papa.parse<string[]>(bytes.toString(), { skipEmptyLines: true }).data;
      const level = (cell: string) => /^Level (\d)$/.exec(cell)?.[1] ?? null;
      return rows.map((row) =>
        [
          row[1],
          name.slice(5, 9),
          row[10].toLowerCase(),
          ...[13, 19, 16, 22].map((at) => level(row[at])),
        ].join(),
      );
    });

    const { cohort } = readCohort(files);
    const blind = {
      ...cohort,
      status: null,
      scores: cohort.scores.map((column) => ({ ...column, levels: null })),
    };
    const computed = Array.from(
      classifyCohort(await loadEngine(), {
        ...blind,
        standard: resolveStandard(cohort, null).cohort.standard,
      }),
      ({ student, year, profile }) =>
        [
          student,
          year,
          profile.status.toLowerCase(),
          ...DOMAINS.map((domain) => profile.domains[domain].level),
        ].join(),
    );
    expect(computed).toHaveLength(22_178);
    expect(computed.sort()).toEqual(stated.sort());
  });

  test("forecast needs no options, and has a chance or a reason for everybody tested the next spring", {
    tags: ["long"],
  }, () => {
    const { status, stdout } = run(`forecast ${EXPORTS} --years 1 --format json`);
    expect(status).toBe(0);
    const { students }: { students: { student: string; exitBy: number[]; reason: string | null }[] } =
      JSON.parse(stdout);
    const forecast = new Set(
      students.filter(({ exitBy, reason }) => exitBy.length === 1 || reason).map(({ student }) => student),
    );
    expect(students.filter(({ exitBy }) => exitBy.length === 1).length).toBeGreaterThan(
      0.85 * students.length,
    );
    const [, ...tested] = readFileSync(join(EXPORTS, "../next-spring.csv"), "utf8").trim().split("\n");
    expect(tested.map((line) => line.split(",")[0]).filter((student) => !forecast.has(student))).toEqual([]);
  });
});

test("a question lists its answers as flags, and bad rows and files can be skipped", () => {
  const rows = ["1,3,Reading,500", "1,3,Math,600", "2,3,Reading,5OO"].map((row) => `${row},500,500,500`);
  writeFileSync(join(folder, "subjects.csv"), [`student,grade,Content Area,${DOMAINS}`, ...rows].join("\n"));
  writeFileSync(join(folder, "broken.zip"), "PK\x03\x04");
  const { status, stderr } = run("classify subjects.csv");
  expect(status).toBe(2);
  expect(stderr).toMatch(/--answer 'Content Area=Reading'.*--skip-bad-rows/s);

  const skips = "--skip-bad-rows --skip-file broken.zip";
  const done = run(`classify subjects.csv broken.zip ${skips} --answer retests --format csv`);
  expect(done).toMatchObject({ status: 0, stdout: expect.stringContaining("600") });
  expect(done.stderr).toContain("Skipped broken.zip");
});
