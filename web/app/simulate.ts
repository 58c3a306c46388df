import type { SimulationOptions } from "../analysis/design/options.ts";
import { goalCutsOf } from "../analysis/rules/profile-input.ts";
import { type Sequence, sequenceOf } from "../base/sequence.ts";
import { DOMAINS, gradeLabel } from "../cohort/cohort.ts";
import type { Engine } from "../engine/engine.ts";
import type { Matrix } from "../engine/values.ts";
import type { Cell } from "../io/formats/write-csv.ts";
import { DEFAULT_TEST } from "../standards/known-tests.ts";

export interface SimulatedCohort {
  header: string[];
  rows: Sequence<Cell[]>;
  /** The study design's cuts. The district design uses the default test's. */
  cuts: { header: string[]; rows: (string | number)[][] } | null;
}

const STUDY_FIRST_GRADE = 3;

/** A plain cohort file, marked as simulated. */
export function simulateCohort(engine: Engine, options: SimulationOptions): SimulatedCohort {
  const { design, exit, students, schools, seed } = options;
  const district = design === "district";
  const tests = engine.simulate({
    exit,
    students,
    schools,
    seed,
    districtCuts: district ? levelFourCuts() : undefined,
  });
  const numbered = (index: number, count: number): string =>
    String(index + 1).padStart(String(count).length, "0");
  return {
    header: [
      "student",
      "school",
      ...(district ? ["year", "grade", ...DOMAINS] : ["grade", "score"]),
      "exited",
      "swd",
      "male",
      "simulated",
    ],
    rows: sequenceOf(tests.student.length, (row) => [
      `S${numbered(tests.student[row], students)}`,
      `School ${numbered(tests.school[row], schools)}`,
      ...(district ? [tests.year[row], gradeLabel(tests.grade[row])] : [tests.grade[row]]),
      ...tests.scores.map((column) => (Number.isNaN(column[row]) ? "E" : column[row])),
      tests.exited[row],
      tests.disability[row],
      tests.male[row],
      1,
    ]),
    cuts: district
      ? null
      : {
          header: ["grade", "cut", "source"],
          rows: Array.from(tests.studyCuts, (cut, index) => [
            STUDY_FIRST_GRADE + index,
            cut,
            "Made up for the simulated cohort",
          ]),
        },
  };
}

/** From kindergarten, for as long as every domain's cuts have a source. */
function levelFourCuts(): Matrix {
  const values: number[] = [];
  for (let grade = 0; ; grade++) {
    const cuts = goalCutsOf(DEFAULT_TEST, grade);
    if (cuts.some(Number.isNaN))
      return { rows: grade, columns: DOMAINS.length, values: Float64Array.from(values) };
    values.push(...cuts);
  }
}
