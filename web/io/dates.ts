import { parse } from "date-fns/parse";
import { isMissing, parseYear } from "./cells.ts";

/** January is 1. */
export interface Month {
  year: number;
  month: number;
}

export interface DateColumn {
  /** The month, or null for text that is no date. */
  read(text: string): Month | null;
  /** The day-first reading, where nothing in the column rules it out and it falls in another school year. */
  rival(text: string): Month | null;
}

const SURE_FORMATS = [
  "yyyy/M/d",
  "yyyyMMdd",
  "d/MMMM/yy",
  "d/MMMM/yyyy",
  "MMMM/d/yy",
  "MMMM/d/yyyy",
  "ddMMMyyyy",
  "MMMM/yyyy",
  "yyyy/M",
  "M/yyyy",
];
const MONTH_FIRST = ["M/d/yy", "M/d/yyyy", "MMddyyyy"];
const DAY_FIRST = ["d/M/yy", "d/M/yyyy", "ddMMyyyy"];
// Two-digit years fall within fifty years of this.
const CENTURY_ANCHOR = new Date(2030, 0, 1);
const FIRST_MONTH_OF_SCHOOL_YEAR = 7;

export function springOf({ year, month }: Month): number {
  return month >= FIRST_MONTH_OF_SCHOOL_YEAR ? year + 1 : year;
}

/** Without the time of day, which would make every cell of a column distinct. */
export function dayOf(text: string): string {
  return text.replace(/(?<=\d)(T|[\s,]+(at )?)\d\d?:\d\d.*$/i, "").replace(/^(\d{8})\d{4,6}$/, "$1");
}

function parseAs(formats: string[], text: string): Month | null {
  const tidied = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/i, "")
    .replace(/(?<=\d)(st|nd|rd|th)\b|(?<=\bsep)t\b/i, "")
    .replace(/[\s,./-]+/g, "/")
    // A spreadsheet drops the leading zero of 03062023.
    .replace(/^\d{7}$/, "0$&");
  for (const format of formats) {
    const date = parse(tidied, format, CENTURY_ANCHOR);
    const year = date.getFullYear();
    if (year >= 1980 && year < 2080) return { year, month: date.getMonth() + 1 };
  }
  return null;
}

/** A spreadsheet shows a date as days since 1899 when its cell has lost the format. */
function parseSerial(text: string): Month | null {
  if (!/^[3-6]\d{4}([.,]\d+)?$/.test(text)) return null;
  const date = new Date(1899, 11, 30 + Number.parseInt(text, 10));
  return { year: date.getFullYear(), month: date.getMonth() + 1 };
}

/** Alone, 3/8/2023 could be either of two dates, so the column's other values decide. Else the month is first. */
export function dateColumn(values: string[]): DateColumn {
  const readings = new Map(
    values.map((text) => {
      const sure = parseSerial(text) ?? parseAs(SURE_FORMATS, text);
      return [text, [sure ?? parseAs(MONTH_FIRST, text), sure ?? parseAs(DAY_FIRST, text)]];
    }),
  );
  const all = [...readings.values()];
  const monthIsFirst = all.some(([byMonth, byDay]) => byMonth && !byDay);
  const dayIsFirst = all.some(([byMonth, byDay]) => byDay && !byMonth);
  return {
    read(text) {
      const [byMonth = null, byDay = null] = readings.get(text) ?? [];
      return dayIsFirst && !monthIsFirst ? byDay : (byMonth ?? byDay);
    },
    rival(text) {
      const [byMonth, byDay] = readings.get(text) ?? [];
      const differs = byMonth && byDay && springOf(byMonth) !== springOf(byDay);
      return differs && monthIsFirst === dayIsFirst ? byDay : null;
    },
  };
}

/** A date, or a school year, which counts as its spring. Null where the cell is empty or is neither. */
export function monthOrSpring(dates: DateColumn, text: string): Month | null {
  if (isMissing(text)) return null;
  const spring = parseYear(text);
  return typeof spring === "number" ? { year: spring, month: 1 } : dates.read(text);
}
