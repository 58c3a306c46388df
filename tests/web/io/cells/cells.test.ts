import { describe, expect, test } from "vitest";
import { checkStudentId, PRE_KINDERGARTEN, parseGrade, parseYear } from "../../../../web/io/cells/cells.ts";
import { numberParser } from "../../../../web/io/cells/numbers.ts";

describe("grades", () => {
  test.each([
    [0, ["K", "k", "KG", "KN", "Kindergarten", "Grade K", "0", "00"]],
    [1, ["1", "01", "Grade 1", "1st", "1st grade", "First", "1.0", "G1", "Gr. 1"]],
    [9, ["T9"]],
    [12, ["12", "12th"]],
    [PRE_KINDERGARTEN, ["PK", "Pre-K", "TK"]],
  ])("%i is written %j", (grade, spellings) => {
    expect(spellings.map(parseGrade)).toEqual(spellings.map(() => grade));
  });

  test.each(["", "13", "3.5", "-2", "3-5", "A", "2019", "1 2", "1 Grade 0"])("%j is refused", (text) => {
    expect(parseGrade(text)).toHaveProperty("fix");
  });
});

describe("school years", () => {
  test.each([
    "2019",
    "2019.0",
    "2018-19",
    "2018–2019",
    "2018/19",
    "SY 2018-19",
    "18-19",
    "1819",
    "20182019",
    "Spring 2019",
  ])("%s is the spring of 2019", (text) => expect(parseYear(text)).toBe(2019));

  test("state codes and calendar years agree where they look alike", () => {
    expect(["1920", "2021", "2122", "1999-00"].map(parseYear)).toEqual([2020, 2021, 2022, 2000]);
  });

  test.each(["", "19", "2018-20", "219", "20190", "-1.5", "Fall 2018", "3/4/2019"])(
    "%j is refused",
    (text) => {
      expect(parseYear(text)).toHaveProperty("fix");
    },
  );
});

test("ids that a spreadsheet rounded are refused, and ids with a letter E are not", () => {
  for (const id of ["9.90694E+11", "9,9E+11", "1E+12", "9.9e11"]) expect(checkStudentId(id)).not.toBeNull();
  for (const id of ["1E5", "E123", "12E+", "007"]) expect(checkStudentId(id)).toBeNull();
});

describe("numbers", () => {
  const parse = (values: string[], semicolons = false) =>
    values.map(numberParser(values, semicolons, "Fix it."));

  test("the rest of the column says which mark is the decimal one", () => {
    expect(parse(["1,146", "2,3"])).toEqual([1.146, 2.3]);
    expect(parse(["1,146", "980.5"])).toEqual([1146, 980.5]);
    expect(parse(["1.146", "1.200,5"], true)).toEqual([1146, 1200.5]);
    expect(parse(["1.146", "2.3"], true)).toEqual([1.146, 2.3]);
    expect(parse(["1.146", "−2", "1 450", "1e3"])).toEqual([1.146, -2, 1450, 1000]);
  });

  test("when nothing says which, both readings are named", () => {
    expect(parse(["1,450", "1,502"])[0]).toMatchObject({ message: '"1,450" could mean 1450 or 1.45.' });
    expect(parse(["1.450"], true)[0]).toHaveProperty("fix");
  });

  test.each(["0x10", "Infinity", "1e999", "5O1", "12 3", "50%", ""])("%j is no number", (text) => {
    expect(parse([text])[0]).toHaveProperty("fix");
  });
});
