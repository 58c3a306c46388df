import { BUILT_IN_TESTS } from "../../standards/known-tests.ts";
import { LONGEST_HEADER } from "../formats/table.ts";
import { parseYear } from "./cells.ts";

// A full date in a file's name is the day of the download, not the year of the test.
const FULL_DATE = /(?<!\d)(\d{4}[-_.]\d\d?[-_.]\d\d?|\d\d?[-_.]\d\d?[-_.](\d{4}|\d\d))(?!\d)/g;
// Up to 12, a pair such as 11-12 is a band of grades.
const SPAN =
  /(?:sy|fy)?\s*(?<!\d)(?:(?:20[0-4]\d|1[3-9]|[2-4]\d)\s*[-–/_]\s*(?:20)?\d\d|20\d\d20\d\d)(?!\d)/gi;
const SHORT_SPAN = /(?:sy|fy)[\s_]*\d{4}(?!\d)/gi;
const SINGLE = /(?:(?:spring|fall|autumn)[\s_-]*)?(?<!\d)20[0-4]\d(?!\d)/gi;

const NAME_WITH_DIGITS = new RegExp(
  BUILT_IN_TESTS.flatMap(({ knownAs = [] }) => knownAs)
    .filter((name) => /\d$/.test(name))
    .map((name) => name.replace(/\d+$/, "[\\s_]?$&"))
    .join("|"),
  "gi",
);

/** The one school year that a name, header or title mentions, and the text without it. */
export function findYear(text: string): { spring: number; rest: string } | null {
  if (text.length > LONGEST_HEADER) return null;
  // The digits that end a test's name would join the number after it.
  const hide = (found: string) => "#".repeat(found.length);
  const searched = text.replace(NAME_WITH_DIGITS, hide).replace(FULL_DATE, hide);
  for (const pattern of [SPAN, SHORT_SPAN, SINGLE]) {
    const found = [...searched.matchAll(pattern)].flatMap(({ 0: match, index }) => {
      const year = parseYear(match.replace(/^\D+/, ""));
      if (typeof year !== "number") return [];
      const rest = text.slice(0, index) + text.slice(index + match.length);
      return { spring: year + Number(/^(fall|autumn)/i.test(match)), rest };
    });
    if (found.length > 0) return found.every(({ spring }) => spring === found[0].spring) ? found[0] : null;
  }
  return null;
}

/** The year in a sheet's or file's name, else in the nearest of the two folders above it. */
export function yearInName(path: string): number | null {
  const parts = path.split(/[\\/]/).slice(-3).reverse();
  return parts.map(findYear).find((found) => found !== null)?.spring ?? null;
}
