import type { Command } from "commander";
import {
  type CalibrationGroup,
  type Evaluation,
  groupName,
  type Horizon,
  overpromisedGroups,
  rangeSentences,
  referenceSentences,
  run,
  shareWithin,
  type TrackRecord,
  verdictOf,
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

const TABLES = ["horizons", "calibration", "years"] as const;

type Flags = ModelFlags & { table: (typeof TABLES)[number]; by?: string[] };

export function addEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("test forecasts on each past year and on held-out students, beside a baseline")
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

function evaluationTables(evaluation: Evaluation): string {
  const { method, folds, pastYears, heldOutYear, heldOutStudents, verdictFrom } = evaluation;
  const [nearest] = evaluation[verdictFrom].horizons;
  const verdict = verdictOf(evaluation);
  return [
    textLines([
      ...(verdict ? [verdict] : []),
      ...referenceSentences(evaluation),
      ...rangeSentences(evaluation),
      ...overpromisedGroups(evaluation).map(
        ({ sentence, growth }) => `${sentence} To use it, add --growth "${growth}".`,
      ),
      "",
      `Each forecast uses only what was known at the time (method ${method}). Intervals hold 90%, and ranges 80%.`,
      "The simple method, or baseline, is a logistic regression on the last score and the grade. A gain above 0 favors the model.",
    ]),
    skillTable("Past years, pooled", pastYears),
    yearTable(pastYears),
    skillTable("The last year held out", heldOutYear),
    skillTable(`Students held out, in ${folds} folds`, heldOutStudents),
    nearest
      ? calibrationTables(nearest, verdictFrom === "pastYears" ? "past years" : "students held out")
      : "",
  ].join("");
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function yearTable({ byYear }: Evaluation["pastYears"]): string {
  return section(
    "Each past year's next spring",
    [
      "springs",
      "forecasts",
      "right",
      "baseline right",
      "Brier",
      "baseline Brier",
      "exits",
      "expected",
      "scores in range",
    ],
    byYear.map(({ from, to, pooled, horizons, exits, scores }) => {
      const next = horizons.find(({ years }) => years === 1);
      return [
        `${from} to ${to}${pooled ? "" : ", left out"}`,
        formatCount(exits.students),
        ...(next
          ? [
              percent(next.model.accuracy),
              percent(next.baseline.accuracy),
              next.model.brier.toFixed(3),
              next.baseline.brier.toFixed(3),
            ]
          : ["", "", "", ""]),
        formatCount(exits.observed),
        intervalCell(exits.expected, 0),
        Number.isNaN(shareWithin(scores)) ? "" : percent(shareWithin(scores)),
      ];
    }),
  );
}

function skillTable(title: string, { horizons }: TrackRecord): string {
  return section(
    title,
    ["ahead", "", "forecasts", "right", "AUC", "Brier"],
    horizons.flatMap(({ years, from, to, rows, model, baseline, reference, nobodyExits, gain }) => [
      ...Object.entries({ model, baseline, ...(reference && { reference }) }).map(
        ([name, { accuracy, intervals }]) => [
          name === "model" ? countOf(years, "year") + (from === null ? "" : `, ${from} to ${to}`) : "",
          name,
          formatCount(rows),
          percent(accuracy),
          intervalCell(intervals.auc, 3),
          intervalCell(intervals.brier, 3),
        ],
      ),
      [
        "",
        "nobody exits",
        formatCount(rows),
        percent(nobodyExits.accuracy),
        "",
        nobodyExits.brier.toFixed(3),
      ],
      ["", "gain", "", "", intervalCell(gain.auc, 3), intervalCell(gain.brier, 3)],
    ]),
    2,
  );
}

function calibrationTables({ years, byChance, byGrade, byGroup }: Horizon, test: string): string {
  const where = `${countOf(years, "year")} ahead, ${test}, in percent`;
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
      ["group", ...header, "right", "baseline right", "exits missed", "stays called exits"],
      byGroup.flatMap(({ column, groups }) =>
        groups.map(({ group, calibration, right, missedExits, falseHopes }) => [
          `${column}: ${groupName(
            column,
            group,
            groups.map((one) => one.group),
          )}`,
          ...cells(calibration),
          ...[right?.model, right?.baseline].map((share) =>
            share === undefined ? "" : (100 * share).toFixed(0),
          ),
          intervalCell(missedExits, 0, 100),
          intervalCell(falseHopes, 0, 100),
        ]),
      ),
    )
  );
}
