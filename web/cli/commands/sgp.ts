import { type Command, Option } from "commander";
import { type Growth, type GrowthOptions, MOST_PRIOR_YEARS, parseYear, run } from "../../app/index.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { InputError } from "../../base/problem.ts";
import { print, textLines, textTable, withError } from "../formats.ts";
import { loadFile } from "../gather-files.ts";
import { fraction, GUESSING_HELP, likeCell, tellWarning } from "../item-options.ts";
import {
  addCommonOptions,
  addInputOptions,
  type CommonFlags,
  type InputFlags,
  wholeNumber,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { tell } from "../terminal.ts";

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
  const { guessing, priorYears, currentYear, reliability } = flags;
  const request = await (flags.design || flags.items ? itemRequestFrom : requestFrom)(paths, flags);
  const { calibration, output } = await run(
    { task: "sgp", ...request, guessing, priorYears, currentYear, reliability },
    terminalHost(flags),
  );
  tellWarning(calibration);
  if (!output) return;
  const report = output.data;
  if (flags.format !== "table") tell(report.verdict);
  print(flags, output, () => [report, ...report.domains].map(growthTables).join("\n"));
}

async function itemRequestFrom([path, ...others]: string[], flags: Flags): ReturnType<typeof requestFrom> {
  if (others.length > 0) {
    throw new InputError({
      message: "Item responses come in one file.",
      fix: "Put every occasion's items side by side, in a row per student.",
    });
  }
  return {
    files: {
      design: await loadFile(flags.design),
      items: await loadFile(flags.items),
      responses: await loadFile(path),
    },
    settings: { columns: flags.column },
  };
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
    withError(mean, se, 1) || `under ${SMALLEST_GROUP} students`,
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
