import type { Command } from "commander";
import {
  type CalibrationGroup,
  type Evaluation,
  type Horizon,
  run,
  type TrackRecord,
} from "../../app/index.ts";
import { countOf, formatCount } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { intervalCell, section } from "../evidence-cells.ts";
import { print, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  notEmpty,
  tableOption,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

const TABLES = ["horizons", "calibration"] as const;

type Flags = ModelFlags & { table: (typeof TABLES)[number]; by?: string[] };

export function addEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("test forecasts on a held-out year and on held-out students, beside a baseline")
    .option(
      "--by <header>",
      "check errors by this column, repeatable (default: those for sex, race, income, disability and language)",
      (header: string, earlier: string[] = []) => [...earlier, notEmpty(header)],
    )
    .addOption(tableOption(TABLES));
  addCommonOptions(addModelOptions(addInputOptions(command))).action(evaluate);
}

async function evaluate(paths: string[], flags: Flags): Promise<void> {
  const output = await run(
    { task: "evaluate", by: flags.by, ...(await requestFrom(paths, flags)) },
    terminalHost(flags),
  );
  print(flags, output, () => evaluationTables(output.data));
}

function evaluationTables({ method, folds, heldOutYear, heldOutStudents }: Evaluation): string {
  const [nearest] = [...heldOutStudents.horizons, ...heldOutYear.horizons];
  return [
    textLines([
      `Each forecast uses only what was known at the time (method ${method}). Intervals hold 90%.`,
      "The baseline is a logistic regression on the last score and the grade. A gain above 0 favours the model.",
    ]),
    skillTable("The last year held out", heldOutYear),
    skillTable(`Students held out, in ${folds} folds`, heldOutStudents),
    calibrationTables(nearest),
  ].join("");
}

function skillTable(title: string, { horizons }: TrackRecord): string {
  return section(
    title,
    ["ahead", "", "forecasts", "right", "AUC", "Brier"],
    horizons.flatMap(({ years, from, to, rows, model, baseline, gain }) => [
      ...Object.entries({ model, baseline }).map(([name, { accuracy, intervals }]) => [
        name === "model" ? countOf(years, "year") + (from === null ? "" : `, ${from} to ${to}`) : "",
        name,
        formatCount(rows),
        `${(100 * accuracy).toFixed(1)}%`,
        intervalCell(intervals.auc, 3),
        intervalCell(intervals.brier, 3),
      ]),
      ["", "gain", "", "", intervalCell(gain.auc, 3), intervalCell(gain.brier, 3)],
    ]),
    2,
  );
}

function calibrationTables({ years, from, byChance, byGrade, byGroup }: Horizon): string {
  const where = `${countOf(years, "year")} ahead, ${from === null ? "students" : "the last year"} held out, in percent`;
  const header = ["forecasts", "expected", "exited"];
  const cells = (group: CalibrationGroup | null): string[] =>
    group
      ? [formatCount(group.rows), (100 * group.forecast).toFixed(0), intervalCell(group.observed, 0, 100)]
      : ["too few", "", ""];
  return (
    section(
      `Calibration, ${where}`,
      ["group", ...header],
      [
        ...byChance.map((one) => [
          `chance ${Math.round(100 * one.from)} to ${Math.round(100 * one.to)}`,
          ...cells(one),
        ]),
        ...byGrade.map((one) => [`grade ${gradeLabel(one.grade)}`, ...cells(one)]),
      ],
    ) +
    section(
      `Errors by group, ${where}`,
      ["group", ...header, "exits missed", "stays called exits"],
      byGroup.flatMap(({ column, groups }) =>
        groups.map(({ group, calibration, missedExits, falseHopes }) => [
          `${column} ${group}`,
          ...cells(calibration),
          intervalCell(missedExits, 0, 100),
          intervalCell(falseHopes, 0, 100),
        ]),
      ),
    )
  );
}
