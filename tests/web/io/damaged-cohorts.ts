// Small sound files of every shape that the reader knows, with slips in them.
import fc from "fast-check";
import type { ReadOptions } from "../../../web/io/columns/columns.ts";
import { knownHeaders, recogniseLayout } from "../../../web/io/columns/layouts/recognise.ts";
import { partsOf } from "../../../web/io/columns/parts.ts";
import { readCsvTable } from "../../../web/io/formats/csv-table.ts";
import { damaged, type Grid, gridFrom } from "./fuzz.ts";
import { exportOf, headersOf } from "./vendor-files.ts";

const ONE_SCORE = gridFrom(
  "student,last name,first name,school,year,grade,score,sem,level,exited,group,age",
  "007,Peña,Ana,Adams,2023,3,500,10,3,0,x,8",
  "007,Peña,Ana,ADAMS,2024,4,540.5,11,4,1,x,9",
  "7,Lee,Bo,Lincoln,2023,K,420,12,2,0,y,5",
  "7,Lee,Bo,Lincoln,2024,1,455,9,3,0,,6",
  "a,Roe,Cy,,2024,7,E,,,,y,12",
);
const DATED = gridFrom(
  "student,test,date,grade,score,score2,status,entry,exit date,group,age",
  "1,Annual,3/14/2023,3,500,40,Progressing,2020-21,5/20/2024,x,8",
  "1,Annual,3/8/2024,4,540,45,Proficient,2020-21,5/20/2024,x,9",
  "2,Screener,9/1/2023,K,300,,Emerging,9/1/2023,,y,5",
  "2,Annual,2/20/2024,K,420,,Emerging,9/1/2023,,y,5",
);
const DOMAINS = gridFrom(
  "student,grade,listening,speaking,reading,writing,reading level,reading se,simulated,group,age",
  "1,3,500,510,520,530,3,20,1,x,8",
  "1,4,550,560,E,580,Exempt,,1,x,9",
  "2,K,400,N,420,430,2,22,1,y,5",
);
const YEARS_ACROSS = gridFrom(
  "student,grade,score 2022,score 2023,score 2024,exited,group,age",
  "1,5,500,540,581,1,x,10",
  "2,1,,400,430,0,y,6",
  "3,8,560,,,0,y,13",
);
const ROSTER = gridFrom(
  "student,entry,exit date,group,age",
  "1,2020,6/1/2024,x,8",
  "2,9/1/2023,,y,5",
  "7,,,y,5",
);

const EXPORTS = ["azella_report", "elpa21_portal_iowa", "elpa21_state_file", "elpa21_washington_2021"]
  .concat(["elpac_report", "elpac_student_data_file", "wida_access_2026", "wida_access_district"])
  .map(exportGrid);

/** Only the columns that the reader looks at, so that slips land in them. */
function exportGrid(name: string): Grid {
  const all = headersOf(name);
  const layout = recogniseLayout(all);
  const table = readCsvTable(exportOf(name, []), knownHeaders({}));
  const fields = new Map(
    partsOf(table, {}).flatMap(({ mapping }) =>
      [...mapping].flatMap(([field, columns]) => columns.map((column) => [all[column], field] as const)),
    ),
  );
  const isNeeded = (header: string) => recogniseLayout(all.filter((other) => other !== header)) !== layout;
  const headers = all.filter(
    (header) => fields.has(header) || /^(label_subtest|elpac:)/i.test(header) || isNeeded(header),
  );
  const rowOf = (student: number, spring: number) =>
    headers.map((header) => {
      const field = fields.get(header) ?? "";
      const subtest = /^label_subtest(\d)/i.exec(header);
      if (subtest) return ["Listening", "Reading", "Speaking", "Writing"][Number(subtest[1]) - 1] ?? "";
      if (/^(score|listening|speaking|reading|writing)$/.test(field)) {
        return `${(layout?.test === "elpac" ? 1500 : 400) + 10 * student + (spring % 10)}`;
      }
      if (/_se$|level$|status/.test(field)) return "2";
      const cells = { student, school: "Adams", year: spring, date: `3/14/${spring}`, grade: spring - 2020 };
      return `${cells[field as keyof typeof cells] ?? ""}`;
    });
  return [headers, rowOf(1, 2023), rowOf(1, 2024), rowOf(2, 2024)];
}

export interface DamagedCohort {
  grids: { name: string; grid: Grid }[];
  separator: string;
  options: ReadOptions;
}

const results = fc.oneof(
  ...[ONE_SCORE, DATED, DOMAINS, YEARS_ACROSS].map((grid) => ({ arbitrary: damaged(grid), weight: 4 })),
  ...EXPORTS.map((grid) => ({ arbitrary: damaged(grid), weight: 1 })),
);
const named = (grid: fc.Arbitrary<Grid>, ...names: string[]) =>
  fc.record({ name: fc.constantFrom(...names), grid });

export const damagedCohort: fc.Arbitrary<DamagedCohort> = fc.record({
  grids: fc
    .tuple(
      named(results, "cohort.csv", "spring 2024.csv"),
      fc.oneof(
        { arbitrary: fc.constant(null), weight: 4 },
        { arbitrary: named(results, "more.csv", "2022-23.csv"), weight: 1 },
        { arbitrary: named(damaged(ROSTER), "roster.csv"), weight: 1 },
      ),
    )
    .map((grids) => grids.filter((grid) => grid !== null)),
  separator: fc.constantFrom(",", ";", "\t"),
  options: fc.constantFrom<ReadOptions[]>(
    {},
    {},
    { covariates: ["group", "age"] },
    { covariates: ["age"], year: 2024 },
    { time: "age" },
    { test: "wida" },
    { columns: { exited: null, school: "group" } },
  ),
});
