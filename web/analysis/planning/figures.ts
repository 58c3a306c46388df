// The shares that are reported for a past spring. Each carries its name and definition, for the screen and the report alike.

import { extentOf } from "../../base/typed-arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { isEntryKnown } from "../../cohort/enrollment.ts";
import { kindOf } from "../../standards/kinds.ts";
import { hasScore, type Observed } from "../design/observe.ts";
import { changeInLevels } from "../students/measure-results.ts";
import { judgedLevelsOf } from "../students/measures.ts";
import { NOT_JUDGED } from "../targets/results.ts";
import { GIVEN_TARGETS } from "../targets/rules.ts";
import { proficiencyOf } from "./planning.ts";
import type { Report } from "./results.ts";

/** The headings of the screen and of the report. */
export const QUESTIONS = {
  growth: "Are our students growing as they should?",
  exits: "Who will exit?",
  caseload: "How many will we serve?",
  time: "How long does exit take?",
};

/** A sentence or two, with a part to stress. */
export type Answer = [lead: string, stressed: string, rest: string];

export const FIGURES = ["made_progress", "proficient", "exited", "long_term"] as const;
export type FigureKey = (typeof FIGURES)[number];

export interface AboutFigure {
  name: string;
  /** It follows "40% of students". */
  verb: string;
  /** It follows the name and a colon. */
  definition: string;
}

export interface Figure {
  about: AboutFigure;
  /** For a student's test: 1, 0, or NaN where it cannot be judged. */
  outcomeOf(student: number, row: number): number;
}

export function hasResult(observed: Observed, row: number): boolean {
  return hasScore(observed, row) || !Number.isNaN(proficiencyOf(observed, row));
}

export function figuresOf(
  observed: Observed,
  report: Report,
  longTermYears: number,
): Record<FigureKey, Figure> {
  const { exited, cohort } = observed;
  const test = kindOf(cohort.standard).proficientInWords(cohort.standard);
  return {
    made_progress: targetsMet(observed, report) ?? riseInLevel(observed),
    proficient: {
      about: {
        name: "Proficient",
        verb: "were proficient",
        definition: `of those with a result, those whose ${test}.`,
      },
      outcomeOf: (_, row) => proficiencyOf(observed, row),
    },
    exited: {
      about: {
        name: "Exited",
        verb: "exited",
        definition: report.exitRecords
          ? "of those tested, those whom the district's records show to have exited after that spring."
          : "the files do not record exits, so this counts those whose last test met the exit rule.",
      },
      outcomeOf: (_, row) => (exited[row] === UNKNOWN_OUTCOME ? Number.NaN : exited[row]),
    },
    long_term: notProficientWithin(observed, longTermYears),
  };
}

/** Null for a default rule, which may not be the state's, and for targets that are only of the coming spring. */
function targetsMet(
  { cohort: { year, coverage } }: Observed,
  { students: { targets } }: Report,
): Figure | null {
  const isNewest = (row: number): boolean => !year || year[row] === coverage.years.at(-1);
  if (!targets?.about.isChosen || !targets.met.some((met, row) => met !== NOT_JUDGED && isNewest(row)))
    return null;
  const { rule, description } = targets.about;
  // A file's name is not for sharing.
  const source = rule === GIVEN_TARGETS ? "those that the district supplied" : description;
  return {
    about: {
      name: "Met their target",
      verb: "met their yearly target",
      definition: `of those with a yearly target, those who met it. Targets are ${source}.`,
    },
    outcomeOf: (_, row) => (targets.met[row] === NOT_JUDGED ? Number.NaN : targets.met[row]),
  };
}

function riseInLevel(observed: Observed): Figure {
  const { firstRow, year } = observed.cohort;
  const judged = judgedLevelsOf(observed);
  const rise = kindOf(observed.cohort.standard).riseInWords;
  return {
    about: {
      name: "Rose in level",
      verb: "rose in level",
      definition: `of those with a level the spring before too, those whose ${rise}. A yearly target may ask for more.`,
    },
    outcomeOf(student, row) {
      if (row === firstRow[student] || year?.[row] !== (year?.[row - 1] ?? 0) + 1) return Number.NaN;
      const change = changeInLevels(judged, row - 1, row, year?.[row]);
      return Number.isNaN(change) ? change : Number(change > 0);
    },
  };
}

function notProficientWithin(observed: Observed, years: number): Figure {
  const { cohort, enrollment, exited } = observed;
  const [firstEntry] = extentOf(enrollment.entry);
  const doubt = enrollment.entry.every((_, student) => isEntryKnown(enrollment, student))
    ? ""
    : " Years before the files begin are not known for everyone, so the true share may be higher.";
  return {
    about: {
      name: `Not proficient within ${years} years`,
      verb: `were not proficient within ${years} years`,
      definition: `of those tested, those who have had ${years} springs or more as an English learner and are not yet proficient.${doubt}`,
    },
    outcomeOf(student, row) {
      const spring = cohort.year?.[row] ?? Number.NaN;
      if (!(spring - firstEntry + 1 >= years)) return Number.NaN;
      const isPast = spring - enrollment.entry[student] + 1 >= years;
      return Number(isPast && proficiencyOf(observed, row) !== 1 && exited[row] !== 1);
    },
  };
}
