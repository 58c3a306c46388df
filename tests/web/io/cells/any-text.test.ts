import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGrade, parseGradeRange, parseYear } from "../../../../web/io/cells/cells.ts";
import { dateColumn, dayOf } from "../../../../web/io/cells/dates.ts";
import { numberParser } from "../../../../web/io/cells/numbers.ts";
import { parseLevel, parseStatus } from "../../../../web/io/cells/score-codes.ts";
import { findYear } from "../../../../web/io/cells/year-in-text.ts";
import { BUILT_IN_TESTS } from "../../../../web/standards/known-tests.ts";
import { oddText, runs } from "../fuzz.ts";

const isWhole = (value: number, lowest: number, highest: number) =>
  Number.isInteger(value) && value >= lowest && value <= highest;

test("any text is a value in range, or no value", () => {
  const tests = fc.constantFrom(undefined, ...BUILT_IN_TESTS.map(({ levels }) => levels));
  const property = fc.property(oddText, oddText, tests, (text, other, levels) => {
    const grade = parseGrade(text);
    const year = parseYear(text);
    const number = numberParser([text, other], false, "Fix it.")(text);
    const date = dateColumn([text, other]).read(text);
    const holds = {
      grade: typeof grade !== "number" || isWhole(grade, -1, 12),
      grades: parseGradeRange(text)?.every((each) => isWhole(each, 0, 12)) ?? true,
      year: typeof year !== "number" || isWhole(year, 1970, 2099),
      yearInText: isWhole(findYear(text)?.spring ?? 2000, 2000, 2099),
      number: typeof number !== "number" || (Math.abs(number) <= 1e12 && !Object.is(number, -0)),
      date: !date || (isWhole(date.year, 1980, 2099) && isWhole(date.month, 1, 12)),
      level: (parseLevel(text, levels) || 1) < 7,
      status: isWhole(parseStatus(text) || 0, 0, 3),
    };
    expect(Object.entries(holds).filter(([, held]) => !held)).toEqual([]);
  });
  fc.assert(property, runs(2_000));
});

test("a grade with a digit in it is read only as that number", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0129 .,-", "th", "Grade", "G"), maxLength: 5 });
  const property = fc.property(text, (cell) => {
    const grade = parseGrade(cell);
    if (typeof grade === "number") expect(grade).toBe(Number(/\d+/.exec(cell)?.[0]));
  });
  fc.assert(property, runs(2_000));
});

test("a school year is read as its spring, however it is spelled, and two years apart are refused", () => {
  const spring = fc.integer({ min: 2001, max: 2049 });
  const prefix = fc.constantFrom("", "SY", "SY ", "School Year ");
  const property = fc.property(
    spring,
    prefix,
    fc.constantFrom("-", "/", "–", " - ", "_"),
    (year, before, mark) => {
      for (const last of [`${year}`, `${year}`.slice(2)]) {
        expect(parseYear(`${before}${year - 1}${mark}${last}`)).toBe(year);
        expect(parseYear(`${before}${year - 2}${mark}${last}`)).toHaveProperty("message");
        expect(findYear(`ELPA21 ${before}${year - 1}${mark}${last} results`)?.spring).toBe(year);
      }
    },
  );
  fc.assert(property, runs(200));
});

test("a column of numbers in one country's style is read exactly or refused, and never misread", () => {
  const number = fc
    .tuple(fc.integer({ min: -5e6, max: 5e6 }), fc.nat(3))
    .map(([n, places]) => n / 10 ** places);
  const style = fc.constantFrom(
    ...["en-US", "de-DE", "fr-FR", "sv-SE"].flatMap((locale) =>
      [true, false].map((useGrouping) => new Intl.NumberFormat(locale, { useGrouping })),
    ),
  );
  const property = fc.property(fc.array(number, { minLength: 1, maxLength: 4 }), style, (numbers, format) => {
    const texts = numbers.map(format.format);
    const parse = numberParser(texts, format.format(0.5).includes(","), "");
    texts.forEach((text, index) => {
      const read = parse(text);
      if (typeof read === "number") expect(read).toBe(numbers[index]);
      else expect(read.message).toMatch(/could mean/);
    });
  });
  fc.assert(property, runs(500));
});

test("a date is read in every usual form, with or without a time", () => {
  const day = fc.date({ min: new Date("1985-01-01"), max: new Date("2060-12-31"), noInvalidDate: true });
  const time = fc.constantFrom("", " 9:05", " 10:30:15 AM", "T08:00:00Z", ", 14:00");
  const long = new Intl.DateTimeFormat("en-US", { dateStyle: "full", timeZone: "UTC" });
  const property = fc.property(day, time, (date, clock) => {
    const [yyyy, mm, dd] = date.toISOString().split(/[-T]/);
    const name = date.toUTCString().split(" ")[2];
    const forms = [
      ...[`${yyyy}-${mm}-${dd}`, `${yyyy}${mm}${dd}`, `${mm}${dd}${yyyy}`, `${Number(mm)}${dd}${yyyy}`],
      ...[`${Number(mm)}/${Number(dd)}/${yyyy}`, `${mm}/${dd}/${yyyy.slice(2)}`, long.format(date)],
      ...[`${dd}-${name}-${yyyy.slice(2)}`, `${dd}${name.toUpperCase()}${yyyy}`, `${name}. ${dd}, ${yyyy}`],
      `${Math.floor(date.getTime() / 86_400_000) + 25_569}`,
    ];
    for (const form of forms) {
      const text = dayOf(form + clock);
      expect([form, dateColumn([text]).read(text)]).toEqual([
        form,
        { year: Number(yyyy), month: Number(mm) },
      ]);
    }
  });
  fc.assert(property, runs(200));
});
