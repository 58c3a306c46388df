import { type Command, Option } from "commander";
import { growthCsv } from "../../analysis/irt/exports.ts";
import { FEWEST_IN_SCHOOL, type Growth, type GrowthReport } from "../../analysis/irt/growth.ts";
import { growthFromItems, requireOccasions } from "../../analysis/irt/growth-from-items.ts";
import {
  type GrowthOptions,
  growthFromScores,
  MOST_PRIOR_YEARS,
} from "../../analysis/irt/growth-from-scores.ts";
import { InputError } from "../../base/problem.ts";
import { loadEngine } from "../../engine/engine.ts";
import { parseYear } from "../../io/cells/cells.ts";
import { readDesign } from "../../io/items/read-design.ts";
import { readItems } from "../../io/items/read-items.ts";
import { printAs, textLines, textTable, withError } from "../formats.ts";
import { loadTable } from "../gather-files.ts";
import { calibrateAndTell, fraction, GUESSING_HELP, likeCell, loadResponses } from "../item-files.ts";
import { loadInput } from "../load-input.ts";
import {
  addCommonOptions,
  addInputOptions,
  type CommonFlags,
  type InputFlags,
  wholeNumber,
} from "../options.ts";
import { progressReporter, tell, tellNotes } from "../terminal.ts";

type Flags = CommonFlags &
  InputFlags &
  GrowthOptions & { design?: string; items?: string; guessing?: boolean };

const FOR_SCORES = ["priorYears", "currentYear", "reliability", "account", "mapping", "roster"];

export function addSgp(program: Command): void {
  const command = program
    .command("sgp")
    .description("give growth percentiles and their reliability, from scale scores or item responses");
  addInputOptions(command)
    .addOption(
      new Option(
        "--design <file>",
        "the file holds item responses; a dimension per occasion, the current one last",
      ).conflicts(FOR_SCORES),
    )
    .addOption(
      new Option("--items <file>", "the same, with items that are already calibrated").conflicts([
        ...FOR_SCORES,
        "design",
        "guessing",
      ]),
    )
    .option("--guessing", `with --design, ${GUESSING_HELP}`)
    .option(
      "--prior-years <n>",
      "how many earlier years of scores to use (default: 1)",
      wholeNumber(1, MOST_PRIOR_YEARS),
    )
    .option("--current-year <year>", "the current year (default: the last)", likeCell(parseYear))
    .option("--reliability <r>", "the test's reliability, for scores without standard errors", fraction);
  addCommonOptions(command).action(sgp);
}

async function sgp(paths: string[], flags: Flags): Promise<void> {
  const report = await (flags.design || flags.items ? fromItems(paths, flags) : fromScores(paths, flags));
  if (!report) return;
  tellNotes(report.notes);
  if (flags.format !== "table") tell(report.verdict);
  printAs(flags.format, {
    json: () => report,
    csv: () => growthCsv(report),
    table: () => [report, ...report.domains].map(growthTables).join("\n"),
  });
}

async function fromScores(paths: string[], flags: Flags): Promise<GrowthReport> {
  const { cohort } = await loadInput(paths, flags);
  return growthFromScores(await loadEngine(), cohort, flags);
}

/** Null when the calibration cannot be trusted. */
async function fromItems([path, ...others]: string[], flags: Flags): Promise<GrowthReport | null> {
  if (others.length > 0) {
    throw new InputError({
      message: "Item responses come in one file.",
      fix: "Put every occasion's items side by side, in a row per student.",
    });
  }
  const engine = await loadEngine();
  const file = await loadTable(flags.items ?? flags.design ?? "");
  if (flags.items) {
    const set = readItems(file);
    const responses = await loadResponses(
      path,
      set.items.map(({ item }) => item),
      flags.column,
    );
    return growthFromItems(engine, set, responses, progressReporter());
  }
  const design = readDesign(file);
  requireOccasions(design.dimensions, design.file);
  const responses = await loadResponses(
    path,
    design.items.map(({ name }) => name),
    flags.column,
  );
  const calibration = calibrateAndTell(engine, design, responses, flags);
  return calibration.converged ? growthFromItems(engine, calibration, responses, progressReporter()) : null;
}

function growthTables({ measure, verdict, correlation, students, schools }: Growth): string {
  const heading = [
    `Growth percentiles: ${measure}`,
    verdict,
    `Correlation of true current and prior achievement: ${correlation.toFixed(3)}`,
  ];
  const schoolRows = schools.map(({ school, students: count, mean, se }) => [
    school,
    String(count),
    withError(mean, se, 1) || `under ${FEWEST_IN_SCHOOL} students`,
  ]);
  const studentRows = students.map(({ student, sgp: value, se, low, high, reason }) => [
    student,
    withError(value, se, 0),
    reason ?? `${low?.toFixed(0)} to ${high?.toFixed(0)}`,
  ]);
  return [
    textLines(heading),
    ...(schools.length > 0
      ? [textTable(["school", "students", "mean (se)"], schoolRows, ["students", "mean (se)"])]
      : []),
    textTable(["student", "sgp (se)", "80% range"], studentRows, ["sgp (se)"]),
  ].join("\n");
}
