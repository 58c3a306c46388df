import type { Command } from "commander";
import { learnedSentences, type ModelChecks, run } from "../../app/index.ts";
import { formatCount } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { intervalCell, section } from "../evidence-cells.ts";
import { modelLines, print, tellModelBesideCsv, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  tableOption,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

const TABLES = ["residuals", "exits"] as const;

export function addDiagnose(program: Command): void {
  const command = program
    .command("diagnose")
    .description("check a fit: residuals by grade, and observed against simulated exits")
    .addOption(tableOption(TABLES));
  addCommonOptions(addModelOptions(addInputOptions(command))).action(diagnose);
}

async function diagnose(
  paths: string[],
  flags: ModelFlags & { table: (typeof TABLES)[number] },
): Promise<void> {
  const output = await run({ task: "diagnose", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  tellModelBesideCsv(flags, output.data.model);
  print(flags, output, () => textLines(modelLines(output.data.model)) + checkTables(output.data));
}

function checkTables({ residuals, exits, learned }: ModelChecks): string {
  return (
    (learned ? textLines(["", ...learnedSentences(learned)]) : "") +
    section(
      "Residuals in SDs of the noise. Each mean should be near 0.",
      ["score", "grade", "tests", "mean (90% interval)", "10th", "median", "90th"],
      residuals.map(({ score, grade, tests, mean, quantiles }) => [
        score,
        gradeLabel(grade),
        formatCount(tests),
        intervalCell(mean, 2),
        ...quantiles.map((value) => value.toFixed(2)),
      ]),
    ) +
    section(
      "Exits after a student's first test. About four counts in five should lie in their range.",
      ["group", "tests", "observed", "simulated (80% range)"],
      exits.map(({ by, value, tests, observed, simulated }) => [
        `${by} ${by === "grade" ? gradeLabel(value) : value}`,
        formatCount(tests),
        formatCount(observed),
        intervalCell(simulated, 0),
      ]),
    )
  );
}
