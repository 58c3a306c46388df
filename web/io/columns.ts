import { DOMAINS } from "./cohort.ts";
import { headerKey } from "./table.ts";

export const ROLES = ["student", "name", "school", "year", "grade", "score", ...DOMAINS, "exited"] as const;
export type Role = (typeof ROLES)[number];

export interface ReadOptions {
  /** The header for a role, in place of the guess. Null means "use no column". */
  columns?: Partial<Record<Role, string | null>>;
  /** The header of a numeric column to use as time, as it stands. */
  time?: string;
  /** The headers of the other columns to read. */
  covariates?: string[];
}

export const SIMULATED_HEADER = "simulated";

const domainHeaders = (domain: string) => [
  domain,
  `${domain} score`,
  `${domain} scale score`,
  `${domain} ss`,
];

/** The headers that are taken for each role, best first. */
export const USUAL_HEADERS: Record<Role, string[]> = {
  student: ["student id", "student", "ssid", "state student id", "student number", "sasid", "child id", "id"],
  // Beside a "student id" column, "student" holds names.
  name: ["name", "student name", "full name", "student"],
  school: ["school", "school name", "enrolled school", "school id", "school code", "campus", "building"],
  year: ["year", "school year", "test year", "academic year", "spring", "sy"],
  grade: ["grade", "grade level", "tested grade", "enrolled grade", "student grade"],
  score: ["score", "scale score", "overall score", "overall scale score", "composite score", "test score"],
  listening: domainHeaders("listening"),
  speaking: domainHeaders("speaking"),
  reading: domainHeaders("reading"),
  writing: domainHeaders("writing"),
  exited: ["exited", "exit", "reclassified", "redesignated"],
};

/** The keys of every header that the reader will look for. */
export function knownHeaders({ columns = {}, time, covariates = [] }: ReadOptions): Set<string> {
  const headers = [...Object.values(USUAL_HEADERS).flat(), ...Object.values(columns), time, ...covariates];
  return new Set(headers.map((header) => headerKey(header ?? "")).filter((key) => key !== ""));
}
