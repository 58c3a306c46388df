// Exit rules that are a level of one overall score. Add none without a source.
import { ASSESSMENTS, type TestId } from "../../cohort/assessments.ts";
import type { TestScale } from "../../cohort/cohort.ts";

export interface ExitPreset {
  id: string;
  test: TestId;
  name: string;
  /** The preset is the default for files that name this state. Null makes it the test's default. */
  state: string | null;
  level: number;
  /** For the grades up to and including `lastGrade`. */
  early?: { lastGrade: number; level: number };
  /** What the rule leaves to people. */
  caveat?: string;
  source: string;
}

export const EXIT_PRESETS: ExitPreset[] = [
  {
    id: "california",
    test: "elpac",
    name: "California",
    state: null,
    level: 4,
    caveat: "Districts add criteria of their own, so actual exits may come later.",
    source: "cde.ca.gov/sp/el/rd/reclass1920.asp",
  },
  {
    id: "georgia",
    test: "wida",
    name: "Georgia",
    state: "GA",
    level: 5,
    caveat: "A team may also exit a student from 4.3.",
    source: "sarakangas.com/georgia.html",
  },
  {
    id: "illinois",
    test: "wida",
    name: "Illinois",
    state: "IL",
    level: 4.8,
    source: "glenview34.org/curriculum/ell/exit",
  },
  {
    id: "oklahoma",
    test: "wida",
    name: "Oklahoma",
    state: "OK",
    level: 4.8,
    caveat: "A committee may also exit a student from 4.3.",
    source: "sarakangas.com/oklahoma.html",
  },
  {
    id: "washington",
    test: "wida",
    name: "Washington",
    state: "WA",
    level: 4.7,
    early: { lastGrade: 1, level: 4 },
    caveat: "A student from 4.3 may also exit with level 3 on the state's English language arts test.",
    source: "ospi.k12.wa.us, English Language Proficiency Annual Assessments",
  },
];

export function presetsFor({ name }: TestScale): ExitPreset[] {
  return EXIT_PRESETS.filter(({ test }) => ASSESSMENTS[test].name === name);
}

export function describeLevels({ level, early }: Pick<ExitPreset, "level" | "early">): string {
  return `overall level ${level}${early ? ` (${early.level} up to grade ${early.lastGrade})` : ""}`;
}
