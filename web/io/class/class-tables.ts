// A typed class as a file of results and a roster, so that it gets the same reading and checks as any other.

import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { quote } from "../../base/wording.ts";
import { DOMAINS, gradeLabel, ScoreState } from "../../cohort/cohort.ts";
import { kindOf } from "../../standards/kinds.ts";
import { BUILT_IN_TESTS } from "../../standards/known-tests.ts";
import { levelsOf, type ScoreName, type TestDefinition } from "../../standards/test-definition.ts";
import { parseGrade } from "../cells/cells.ts";
import { stateOf } from "../cells/score-codes.ts";
import { type Cell, writeCsv } from "../formats/write-csv.ts";
import {
  isFilled,
  MEASURES,
  type Needs,
  resultKey,
  springsOf,
  type TypedClass,
  type TypedStudent,
} from "./typed-class.ts";

export const CLASS_RESULTS = "Your class";
export const CLASS_ROSTER = "Your class's roster";

/** Under the header, as a spreadsheet counts. */
const FIRST_ROW = 2;

/** A problem, and the cell that it is about, if any. */
export interface ClassFault extends Pick<Problem, "message" | "fix"> {
  student?: number;
  key?: string;
}

const levelRole = (measure: ScoreName): string => (measure === "score" ? "level" : `${measure}_level`);

/** A cell holds a scale score, a level, or both. No level has two digits. */
function scoreAndLevel(cell: string, hasLevels: boolean): [score: string, level: string] {
  if (!hasLevels || stateOf(cell) !== ScoreState.scored) return [cell, ""];
  const [score = ""] = /(?<![\d.,])\d{3,}\S*?(?=$|[\s/()])/.exec(cell) ?? [];
  return [score, cell.replace(score, "").replace(/^[\s/()]+|[\s/()]+$/g, "")];
}

const gradeIn = (cell = ""): number => {
  const grade = parseGrade(cell.trim());
  return typeof grade === "number" && grade >= 0 ? grade : Number.NaN;
};

const springsTested = (typed: TypedClass, student: TypedStudent): number[] =>
  springsOf(typed).filter((spring) =>
    MEASURES.some((measure) => student[resultKey(measure, spring)]?.trim()),
  );

/** What the reader could not know to be wrong, or would pass over. */
export function faultsIn(typed: TypedClass): ClassFault[] {
  const names = typed.students.map(({ name = "" }) => name.trim().toLowerCase());
  const faults = typed.students.flatMap((one, student): ClassFault[] => {
    if (!isFilled(one)) return [];
    const fault = (key: string, message: string, fix: string) => [{ student, key, message, fix }];
    const [grade, began] = [one.grade, one.began].map(gradeIn);
    const first = springsTested(typed, one).at(-1) ?? typed.spring + 1;
    const firstGrade = grade + first - typed.spring - 1;
    if (!names[student]) return fault("name", "The name is missing.", "A first name or initials will do.");
    if (names.indexOf(names[student]) < student)
      return fault("name", "Another student has this name.", "Add an initial.");
    if (Number.isNaN(grade))
      return fault(
        "grade",
        one.grade?.trim() ? `${quote(one.grade)} is not a grade.` : "The grade is missing.",
        "Type K, or a number from 1 to 12.",
      );
    if (firstGrade < 0)
      return fault(
        "grade",
        `This student was not yet in kindergarten in spring ${first}.`,
        "Correct the grade, or clear that spring.",
      );
    if (one.began?.trim() && !(began <= firstGrade))
      return fault(
        "began",
        `This student cannot have begun in ${quote(one.began)}.`,
        `Type a grade no later than ${gradeLabel(firstGrade)}, or leave it empty.`,
      );
    return [];
  });
  return faults.length > 0 || typed.students.some((one) => springsTested(typed, one)[0] === typed.spring)
    ? faults
    : [
        {
          message: `There is no result for spring ${typed.spring}.`,
          fix: "Type a student's level or score, or choose the spring of your latest results.",
        },
      ];
}

/** The rows of the file of results. */
const testsOf = (typed: TypedClass) =>
  typed.students.flatMap((one, student) =>
    springsTested(typed, one).map((spring) => ({ one, student, spring })),
  );

/** For a class without faults. */
export function classFiles(
  typed: TypedClass,
  test: TestDefinition,
  { parts, covariates }: Needs,
): InputFile[] {
  const file = (name: string, header: string[], rows: Cell[][]): InputFile => ({
    name,
    bytes: new TextEncoder().encode(writeCsv(header, rows)),
    isTyped: true,
  });
  const tests = testsOf(typed);
  const isWanted = (measure: ScoreName): boolean =>
    parts.includes(measure) || tests.some(({ one, spring }) => one[resultKey(measure, spring)]?.trim());
  const isDomain = (measure: ScoreName): boolean => DOMAINS.some((domain) => domain === measure);
  const kind = kindOf(test);
  const given = kind.parts.filter((part) => (isDomain(part) ? DOMAINS.some(isWanted) : isWanted(part)));
  const measures = MEASURES.filter((measure) => [...kind.judged, ...given].includes(measure));
  const hasEntries = typed.students.some(({ began }) => began?.trim());
  // Beside a district's files, only the results are used.
  const entryHeader = hasEntries ? ["EL entry date"] : [];
  const who = ["student", "name", ...(typed.school ? ["school"] : []), "grade"];
  const cellsOf = ({ name = "", grade }: TypedStudent, spring: number): Cell[] => [
    name.trim(),
    name.trim(),
    ...(typed.school ? [typed.school] : []),
    gradeLabel(gradeIn(grade) + spring - typed.spring - 1),
  ];
  const entryOf = ({ grade, began }: TypedStudent): Cell[] =>
    hasEntries ? [typed.spring + 1 - gradeIn(grade) + gradeIn(began) || null] : [];
  return [
    file(
      CLASS_RESULTS,
      [
        ...who,
        "year",
        "test",
        ...measures.flatMap((measure) => [measure, levelRole(measure)]),
        ...covariates,
        ...entryHeader,
      ],
      tests.map(({ one, spring }) => [
        ...cellsOf(one, spring),
        spring,
        BUILT_IN_TESTS.find(({ id }) => id === test.id)?.name ?? null,
        ...measures.flatMap((measure) =>
          scoreAndLevel(one[resultKey(measure, spring)]?.trim() ?? "", levelsOf(test, measure) !== undefined),
        ),
        ...covariates.map((name) => one[name] ?? null),
        ...entryOf(one),
      ]),
    ),
    file(
      CLASS_ROSTER,
      [...who, ...entryHeader],
      typed.students.filter(isFilled).map((one) => [...cellsOf(one, typed.spring + 1), ...entryOf(one)]),
    ),
  ];
}

/** The reader's problem with those files, at the cell that was typed. */
export function faultOf(typed: TypedClass, { file, row = 0, column, message, fix }: Problem): ClassFault {
  const test = file === CLASS_RESULTS ? testsOf(typed)[row - FIRST_ROW] : undefined;
  if (!test) return { message, fix };
  const measure = MEASURES.find((one) => column === one || column === levelRole(one));
  return { student: test.student, key: measure ? resultKey(measure, test.spring) : column, message, fix };
}
