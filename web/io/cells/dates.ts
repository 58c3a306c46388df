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

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const DATE_PARTS: Record<string, string> = {
  Y: "(?<year>\\d{4})",
  y: "(?<year>\\d{4}|\\d\\d?)",
  M: "(?<month>\\d\\d)",
  m: "(?<month>\\d\\d?)",
  N: `(?<name>${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")})`,
  D: "(?<day>\\d\\d)",
  d: "(?<day>\\d\\d?)",
};

function patterns(...formats: string[]): RegExp[] {
  return formats.map((format) => new RegExp(`^${format.replace(/\w/g, (part) => DATE_PARTS[part])}$`, "i"));
}

const SURE_FORMATS = patterns("Y/m/d", "YMD", "d/N/y", "N/d/y", "dNY", "N/Y", "Y/m", "m/Y");
const MONTH_FIRST = patterns("m/d/y", "MDY");
const DAY_FIRST = patterns("d/m/y", "DMY");
// Dates fall in the hundred years from this one, which gives a two-digit year its century.
const FIRST_YEAR = 1980;
const DAYS_FROM_1900_TO_1904 = 1_462;
const FIRST_MONTH_OF_SCHOOL_YEAR = 7;

export function springOf({ year, month }: Month): number {
  return month >= FIRST_MONTH_OF_SCHOOL_YEAR ? year + 1 : year;
}

/** Without the time of day, which would make every cell of a column distinct. A day number counts from 1900. */
export function dayOf(text: string, countsDaysFrom1904 = false): string {
  if (countsDaysFrom1904 && /^\d{5}(\.\d+)?$/.test(text))
    return String(Number.parseInt(text, 10) + DAYS_FROM_1900_TO_1904);
  if (text.length <= "2024-03-15".length && !text.includes(":")) return text;
  return text.replace(/(?<=\d)(T|[\s,]+(at )?)\d\d?:\d\d.*$/i, "").replace(/^(\d{8})\d{4,6}$/, "$1");
}

/** What student systems write where a date is required and there is none: 1/1/1900, 0/0/0, 12/31/9999. */
export function isPlaceholderDate(text: string): boolean {
  const parts = text
    .replace(/^(0000|0001|1753|1899|190[01]|9999)(\d\d)(\d\d)$/, "$1-$2-$3")
    .split(/[\s,./:-]+/);
  if (parts.length < 3) return /^(0{6,8}|0?1011900|1231(1899|9999))$/.test(text);
  return (
    parts.every((part) => /^0+$/.test(part)) ||
    parts.some((part) => /^(0001|1753|1800|1899|190[014]|2099|2999|9999)$/.test(part)) ||
    /^(1970-01-01|0?1\/0?1\/1970|0?1\/0?0\/00)$/.test(text)
  );
}

function parseAs(formats: RegExp[], text: string): Month | null {
  const tidied = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/i, "")
    .replace(/(?<=\d)(st|nd|rd|th)\b|(?<=\bsep)t\b/i, "")
    .replace(/[\s,./-]+/g, "/")
    // A spreadsheet drops the leading zero of 03062023.
    .replace(/^\d{7}$/, "0$&");
  for (const format of formats) {
    const parts = format.exec(tidied)?.groups;
    if (!parts) continue;
    const { name, day = "1" } = parts;
    const written = Number(parts.year);
    const year = parts.year.length === 4 ? written : FIRST_YEAR + ((2000 + written - FIRST_YEAR) % 100);
    const month = name
      ? MONTHS.findIndex((full) => full.startsWith(name.toLowerCase())) + 1
      : Number(parts.month);
    // A day or month that does not exist rolls over into another month.
    const exists = new Date(Date.UTC(year, month - 1, Number(day))).getUTCMonth() === month - 1;
    if (exists && year >= FIRST_YEAR && year < FIRST_YEAR + 100) return { year, month };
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
