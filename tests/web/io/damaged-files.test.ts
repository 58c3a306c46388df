import fc from "fast-check";
import { expect, test } from "vitest";
import type { InputFile } from "../../../web/base/input-file.ts";
import { type Cohort, ScoreState } from "../../../web/cohort/cohort.ts";
import type { ReadAccount } from "../../../web/io/columns/account.ts";
import { type ReadOptions, ROLES } from "../../../web/io/columns/columns.ts";
import { knownHeaders } from "../../../web/io/columns/layouts/recognise.ts";
import { isMappingFile, mappingCsv, readMapping } from "../../../web/io/columns/saved-mapping.ts";
import { isCutsFile, readCuts } from "../../../web/io/cuts/read-cuts.ts";
import { readCsvTable } from "../../../web/io/formats/csv-table.ts";
import { cleanCell, isFilled } from "../../../web/io/formats/table.ts";
import { inspectColumns, readCohort } from "../../../web/io/rows/read-cohort.ts";
import { type DamagedCohort, damagedCohort } from "./damaged-cohorts.ts";
import { damaged, gridFrom, oddText, runs, unlessRefused } from "./fuzz.ts";
import { file } from "./helpers.ts";
import { csvOf } from "./vendor-files.ts";

const isRising = (values: ArrayLike<number | string>) =>
  Array.from(values).every((value, index) => index === 0 || values[index - 1] < value);
const isWithin = (values: Iterable<number> | null, lowest: number, highest: number) =>
  [...(values ?? [])].every((value) => value >= lowest && value <= highest);
const known = (values: Float64Array | null) => values?.filter((value) => !Number.isNaN(value)) ?? null;

/** What the `Cohort` type promises in its comments. The names of the promises that are broken. */
function brokenPromises(cohort: Cohort): string[] {
  const { studentIds, firstRow, grade, year, time, exited, school, schools, scores } = cohort;
  const rows = grade.length;
  const covariates = [...cohort.covariates.values()];
  const histories = (column: Int32Array | Float64Array) =>
    studentIds.map((_, student) => column.subarray(firstRow[student], firstRow[student + 1]));
  const promises = {
    ids: studentIds.length > 0 && isRising(studentIds) && studentIds.every(isFilled),
    firstRow: firstRow[0] === 0 && isRising(firstRow) && firstRow[studentIds.length] === rows,
    perStudent: [cohort.studentNames, cohort.entryYear].every(
      (all) => !all || all.length === studentIds.length,
    ),
    perRow: [year, time, exited, school, cohort.status, ...scores.flatMap(Object.values)]
      .concat(
        covariates.map((covariate) => (covariate.kind === "number" ? covariate.values : covariate.codes)),
      )
      .every((column) => !column || column.length === rows),
    grades: isWithin(grade, 0, 12),
    years: isWithin(year, 1960, 2100) && isWithin(time, -1e12, 1e12),
    order: histories(year ?? time ?? grade).every(isRising),
    exits:
      !exited || (isWithin(exited, -1, 1) && histories(exited).every((own) => !own.slice(0, -1).includes(1))),
    entry: !year || [...(cohort.entryYear ?? [])].every((entry, student) => entry <= year[firstRow[student]]),
    schools: isWithin(school, -1, schools.length - 1) && schools.every((_, code) => school.includes(code)),
    status: isWithin(cohort.status, -1, 3),
    scoreColumns: [1, 2, 4].includes(scores.length),
    scores: scores.every(({ values, states }) =>
      values.every((value, row) =>
        states[row] === ScoreState.scored ? Number.isFinite(value) : Number.isNaN(value),
      ),
    ),
    details: scores.every(
      ({ errors, levels }) =>
        isWithin(known(errors), Number.MIN_VALUE, 1e12) && isWithin(known(levels), 0, 7),
    ),
    covariates: covariates.every((covariate) =>
      covariate.kind === "number"
        ? covariate.values.every(Number.isFinite)
        : isWithin(covariate.codes, 0, covariate.levels.length - 1),
    ),
  };
  return Object.entries(promises).flatMap(([name, holds]) => (holds ? [] : name));
}

/** A repeated header takes the place of a damaged one above it. */
const headerRowOf = (given: InputFile, options: ReadOptions) =>
  readCsvTable(given, knownHeaders(options)).headerRow;

/** Each row that holds anything is listed as left out, or its student is in the cohort, or a note covers it. */
function expectEveryRow(
  { grids, separator, options }: DamagedCohort,
  cohort: Cohort,
  account: ReadAccount,
): void {
  const results = account.files.filter(({ kind }) => kind === "results");
  expect(results.reduce((sum, { rowsUsed }) => sum + rowsUsed, 0)).toBe(cohort.grade.length);
  expect([...account.files, ...account.skipped].map(({ name }) => name).sort()).toEqual(
    grids.map(({ name }) => name).sort(),
  );
  for (const { name, grid: whole } of grids) {
    const used = account.files.find((read) => read.name === name);
    if (!used) continue;
    const above = headerRowOf(csvOf(whole, name, separator), options) - 1;
    if (above > 1) expect(account.notes.join()).toContain(`"${name}" is in row ${above + 1}`);
    const grid = whole.slice(above);
    const student = grid[0].findIndex((header) => header.trim() === used.columns.student);
    const isListed = (row: number) =>
      account.entries.some(
        (entry) => entry.file === name && entry.row === row && entry.effect === "left out",
      );
    const lost = grid.filter(
      (cells, index) =>
        index > 0 &&
        cells.some(isFilled) &&
        !isListed(above + index + 1) &&
        !(used.kind === "roster" || cohort.studentIds.includes(cleanCell(cells[student] ?? ""))),
    );
    expect(lost).toEqual([]);
    expect(used.rowsRead).toBeGreaterThanOrEqual(
      grid.slice(1).filter((cells) => cells.some(isFilled)).length,
    );
  }
}

const filesOf = ({ grids, separator }: DamagedCohort) =>
  grids.map(({ name, grid }) => csvOf(grid, name, separator));

test("damaged files give a sound cohort with every row accounted for, or a refusal that names its place", () => {
  let accepted = 0;
  const property = fc.property(damagedCohort, (input) => {
    const files = filesOf(input);
    const { problems } = inspectColumns(files, input.options);
    const read = unlessRefused(files, () => readCohort(files, input.options));
    if (!read) return;
    accepted++;
    expect(problems).toEqual([]);
    expect(brokenPromises(read.cohort)).toEqual([]);
    expectEveryRow(input, read.cohort, read.account);
    expect(
      files.filter((one) => isCutsFile(one) && read.account.files.some(({ name }) => name === one.name)),
    ).toEqual([]);
  });
  fc.assert(property, runs(400));
  expect(accepted).toBeGreaterThan(runs(400).numRuns / 10);
});

test("the order of a damaged file's rows changes neither the cohort nor whether it is refused", () => {
  const property = fc.property(damagedCohort, (input) => {
    const grids = input.grids.map(({ name, grid: [header, ...rows] }) => ({
      name,
      grid: [header, ...rows.reverse()],
    }));
    const both = [filesOf(input), filesOf({ ...input, grids })];
    fc.pre(both.flat().every((given) => headerRowOf(given, input.options) === 1));
    const [cohort, reversed] = both.map(
      (files) => unlessRefused(files, () => readCohort(files, input.options))?.cohort,
    );
    expect(reversed).toEqual(cohort);
  });
  fc.assert(property, runs(150));
});

test("a damaged cuts file gives rising, finite cuts for real grades, or is refused", () => {
  const sound = [
    gridFrom("grade,cut,cut2,source", "K,500,,Guide", "1-2,510.5,40,Guide", "9 to 12,600,45,"),
    gridFrom(
      "grade,domain,level2,level3,level4,level5",
      "K,reading,400,450,500,550",
      "2-3,W,410,460,510,560",
    ),
  ];
  const property = fc.property(
    fc.oneof(...sound.map(damaged)),
    fc.constantFrom(",", ";"),
    (grid, separator) => {
      const given = csvOf(grid, "cuts.csv", separator);
      isCutsFile(given);
      const cuts = unlessRefused([given], () => readCuts(given));
      if (!cuts) return;
      expect(cuts).not.toEqual([]);
      for (const { of, grade } of cuts) {
        const scores = cuts.filter((cut) => cut.of === of && cut.grade === grade).map(({ score }) => score);
        expect(isWithin([grade], 0, 12) && isRising(scores) && scores.every(Number.isFinite)).toBe(true);
      }
    },
  );
  fc.assert(property, runs(400));
});

test("a saved mapping is read back as it was chosen", () => {
  const header = fc.oneof(
    oddText,
    fc.constantFrom("=total", "+/- error", "-", "@school", "'quoted", "'+", 'a,"b"', "a\nb"),
  );
  // As the reader offers them.
  const offered = header.map((text) => text.trim()).filter(isFilled);
  const choices = fc.dictionary(fc.constantFrom(...ROLES), fc.option(offered), { noNullPrototype: true });
  const property = fc.property(choices, (columns) => {
    expect(readMapping(file(mappingCsv(columns)))).toEqual(columns);
  });
  fc.assert(property, runs(200));
});

test("a damaged mapping gives a choice for each of its rows, or is refused", () => {
  const sound = gridFrom("role,header", "student,SSID", "score,Overall", "school,");
  const property = fc.property(damaged(sound), (grid) => {
    const given = csvOf(grid, "mapping.csv");
    const columns = unlessRefused([given], () => readMapping(given));
    if (!columns) return;
    expect(isMappingFile(given)).toBe(true);
    expect(ROLES).toEqual(expect.arrayContaining(Object.keys(columns)));
    const header = grid.findIndex(([first, second]) => first === "role" && second === "header");
    expect(Object.keys(columns)).toHaveLength(
      grid.slice(Math.max(header, 0) + 1).filter((cells) => cells.some(isFilled)).length,
    );
  });
  fc.assert(property, runs(300));
});
