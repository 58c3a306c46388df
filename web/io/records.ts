import { type CellParser, checkStudentId, isMissing, parseGrade, yesOrNo } from "./cells.ts";
import { type ScoreColumn, UNKNOWN_OUTCOME } from "./cohort.ts";
import { numberParser } from "./numbers.ts";
import { type CovariateRecords, readCovariate } from "./read-covariate.ts";
import { readScores } from "./read-scores.ts";
import { readYears } from "./read-years.ts";
import type { TextColumn } from "./sheet.ts";
import { ignoringCase, type Labels, type Source } from "./source.ts";
import { quote } from "./wording.ts";

/** Every test record as numbers, in the files' order, before any is left out. */
export interface Records {
  student: Labels;
  name: Labels | null;
  school: Labels;
  grade: Float64Array;
  year: Float64Array | null;
  time: Float64Array | null;
  scores: ScoreColumn[];
  exited: Float64Array | null;
  covariates: Map<string, CovariateRecords>;
  simulated: boolean;
}

/** The result is sound only if `source.problems` is still empty afterwards. */
export function readRecords(source: Source, covariates: string[]): Records {
  source.numbers("student", () => (text) => checkStudentId(text) ?? 0);
  return {
    student: source.labels("student"),
    name: source.has("name") ? source.labels("name") : null,
    school: source.labels("school", ignoringCase),
    grade: source.numbers("grade", gradeParser),
    year: readYears(source),
    time: source.has("time") ? readTimes(source) : null,
    scores: readScores(source),
    exited: source.has("exited") ? source.numbers("exited", () => parseOutcome, UNKNOWN_OUTCOME) : null,
    covariates: new Map(covariates.map((name) => [name, readCovariate(source, name)])),
    simulated: readSimulated(source),
  };
}

/** "00" is kindergarten in most systems, but pre-kindergarten in those that have another code for that. */
function gradeParser({ values }: TextColumn): CellParser {
  const kindergarten = values.find((text) => /k/i.test(text) && parseGrade(text) === 0);
  return (text) => {
    if (text !== "00" || kindergarten === undefined) return parseGrade(text);
    return {
      message: `The file has both "00" and ${quote(kindergarten)}, so "00" may mean pre-kindergarten.`,
      fix: "Write K for kindergarten and PK for pre-kindergarten.",
    };
  };
}

function readTimes(source: Source): Float64Array {
  const fix = "The time column needs a number in every row.";
  return source.numbers("time", ({ values }, { table }) =>
    numberParser(values, table.mayUseDecimalComma, fix),
  );
}

const parseOutcome: CellParser = (text) => {
  if (isMissing(text) || /^(unknown|\?)$/i.test(text)) return UNKNOWN_OUTCOME;
  return (
    yesOrNo(text) ?? {
      message: `${quote(text)} does not say whether the student exited.`,
      fix: "Write 1 for an exit and 0 for none, or leave the cell empty if it is not known.",
    }
  );
};

function readSimulated(source: Source): boolean {
  const parse: CellParser = (text) =>
    isMissing(text)
      ? 0
      : (yesOrNo(text) ?? {
          message: `${quote(text)} does not say whether the row is simulated.`,
          fix: "Write 1 or 0.",
        });
  const flags = source.numbers("simulated", () => parse, 0);
  const simulated = flags.indexOf(1);
  if (simulated >= 0 && flags.includes(0)) {
    source.complain(simulated, "simulated", {
      message:
        "This row is simulated, but others are real. No real child may be forecast from simulated data.",
      fix: "Take out the example file, or its rows.",
    });
  }
  return simulated >= 0;
}
