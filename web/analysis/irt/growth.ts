// What growth percentiles from item responses and from scale scores share.
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import type { Engine } from "../../engine/engine.ts";
import type { EngineGrowth } from "../../engine/irt.ts";

const FIT_FOR_INDIVIDUALS = 0.8;
const LOW = 0.7;

export interface StudentGrowth {
  student: string;
  school: string | null;
  /** On 0 to 100, with the middle 80% of its posterior. All are null when there is a `reason`. */
  sgp: number | null;
  se: number | null;
  low: number | null;
  high: number | null;
  reason: string | null;
}

export interface SchoolGrowth {
  school: string;
  students: number;
  /** Null for too few students. */
  mean: number | null;
  se: number | null;
}

export interface Growth {
  /** What grew: a domain, "overall", or the current dimension. */
  measure: string;
  reliability: number;
  /** Of true current achievement with the true prior ones. */
  correlation: number;
  /** The reliability in plain words. */
  verdict: string;
  students: StudentGrowth[];
  schools: SchoolGrowth[];
}

/** With four domains, the top level is for their mean. */
export interface GrowthReport extends Growth {
  domains: Growth[];
  simulated: boolean;
  notes: string[];
}

type Identity = Pick<StudentGrowth, "student" | "school">;

export function withPercentile(
  { student, school }: Identity,
  { percentiles, errors }: EngineGrowth,
  at: number,
): StudentGrowth {
  const { estimate, low, high } = percentiles;
  return { student, school, sgp: estimate[at], se: errors[at], low: low[at], high: high[at], reason: null };
}

export function withoutPercentile({ student, school }: Identity, reason: string): StudentGrowth {
  return { student, school, sgp: null, se: null, low: null, high: null, reason };
}

export function summariseGrowth(
  engine: Engine,
  measure: string,
  correlations: number[],
  students: StudentGrowth[],
): Growth {
  const names = [...new Set(students.flatMap(({ school }) => school ?? []))].sort((a, b) =>
    a.localeCompare(b, "en"),
  );
  const places = new Map<string | null, number>(names.map((name, index) => [name, index]));
  const summary = engine.summariseGrowth({
    correlations,
    percentiles: students.map(({ sgp }) => sgp ?? Number.NaN),
    errors: students.map(({ se }) => se ?? Number.NaN),
    group: students.map(({ school }) => places.get(school) ?? -1),
    groups: names.length,
  });
  const schools = names.map((school, index) => {
    const isShown = summary.students[index] >= SMALLEST_GROUP;
    return {
      school,
      students: summary.students[index],
      mean: isShown ? summary.means[index] : null,
      se: isShown ? summary.errors[index] : null,
    };
  });
  const { reliability, correlation } = summary;
  return { measure, reliability, correlation, verdict: verdictOn(reliability), students, schools };
}

export function verdictOn(exact: number): string {
  // The words must fit the number that is shown.
  const reliability = Number(exact.toFixed(2));
  const noise = `about ${Math.round(100 * (1 - reliability))}% of the variation in true growth is lost in measurement error`;
  const opening = `Reliability is ${reliability.toFixed(2)}`;
  if (reliability >= FIT_FOR_INDIVIDUALS) return `${opening}: ${noise}. Read each percentile with its range.`;
  if (reliability >= LOW)
    return `${opening}, which is modest: ${noise}. One student's percentile is only a rough guide.`;
  return `${opening}, which is low: ${noise}. Do not judge one student, or a teacher, by these percentiles.`;
}
