import { quote } from "../../base/wording.ts";
import { type CellParser, isMissing, yesOrNo } from "../cells/cells.ts";
import { numberParser } from "../cells/numbers.ts";
import type { ChosenTest } from "./choose-test.ts";
import { readerFor } from "./kinds.ts";
import { readCovariate } from "./read-covariate.ts";
import { readOutcomes } from "./read-outcomes.ts";
import { readSchools } from "./read-schools.ts";
import type { Records, Sittings } from "./record-columns.ts";
import { settleDatesOfResults } from "./rosters/date-meanings.ts";
import { type Rosters, rosterCovariate } from "./rosters/read-rosters.ts";
import { withSchoolsByCode } from "./schools-by-code.ts";
import type { Source } from "./source.ts";
import { datesByStudent, readDates } from "./student-dates.ts";

/** The result is sound only if `source.problems` is still empty afterwards. */
export function readRecords(
  source: Source,
  sittings: Sittings,
  { definition, test }: ChosenTest,
  roster: Rosters,
  covariates: string[],
): Records {
  const { student } = sittings;
  settleDatesOfResults(source, student.codes, roster.tested);
  const dated = [readDates(source, student.codes), roster];
  const { entryYear, exitYear } = datesByStudent(dated, student.labels.length, roster.tested.lastSpring);
  const restated = new Uint8Array(source.size);
  for (const { start, end, yearsBack } of source.sheets) restated.fill(Number(yearsBack > 0), start, end);
  const covariate = (name: string) =>
    source.has(`covariate:${name}`) ? readCovariate(source, name) : rosterCovariate(roster, name, student);

  const reader = readerFor(definition);
  const tests = {
    ...sittings,
    time: source.has("time") ? readTimes(source) : null,
    ...reader.scores(source, definition, sittings.grade),
    status: reader.statuses(source, definition),
  };
  return {
    ...tests,
    test,
    definition,
    hasNames: source.has("name"),
    school: withSchoolsByCode(source, readSchools(source, sittings.year)),
    restated,
    entryYear,
    covariates: new Map(covariates.map((name) => [name, covariate(name)])),
    simulated: readSimulated(source),
    ...readOutcomes(source, tests, reader.exitLevels(tests, definition), exitYear),
  };
}

function readTimes(source: Source): Float64Array {
  const fix = "The time column needs a number in every row.";
  return source.numbers("time", ({ values }, { table }) =>
    numberParser(values, table.mayUseDecimalComma, fix),
  );
}

function readSimulated(source: Source): boolean {
  if (!source.has("simulated")) return false;
  const parse: CellParser = (text) =>
    isMissing(text)
      ? 0
      : (yesOrNo(text) ?? {
          message: `${quote(text)} does not say whether the row is simulated.`,
          fix: "Write 1 or 0.",
        });
  const flags = source.readInto(new Float32Array(source.size), "simulated", () => parse);
  const simulated = flags.indexOf(1);
  if (
    simulated >= 0 &&
    flags.includes(0) &&
    flags.some((flag, record) => flag === 0 && source.isKept(record))
  ) {
    // Skipping this one row would not help.
    source.problems.add({
      ...source.placeOf(simulated, "simulated"),
      message:
        "This row is simulated, but others are real. No real child may be forecast from simulated data.",
      fix: "Take out the example file, or its rows.",
    });
  }
  return simulated >= 0;
}
