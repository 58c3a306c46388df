import type { Command } from "commander";
import { MAX_YEARS } from "../../analysis/design/options.ts";
import type { ForecastYear, StudentForecast } from "../../analysis/forecast/results.ts";
import { forecastsCsv, particularsOf } from "../../analysis/report/student-exports.ts";
import { forecastsIn } from "../../analysis/report/student-table.ts";
import { mapped } from "../../base/sequence.ts";
import { countOf } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { addCompositeOptions } from "../composite-options.ts";
import { modelLines } from "../fit-files.ts";
import { addUsingOption, forecastFiles } from "../forecast-files.ts";
import { printAs, textLines, textTable } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  wholeNumber,
} from "../options.ts";

export function addForecast(program: Command): void {
  const command = program
    .command("forecast")
    .description("forecast each current student's chance of exit")
    .option("--years <n>", `springs to look ahead, 1 to ${MAX_YEARS}`, wholeNumber(1, MAX_YEARS), MAX_YEARS);
  addCommonOptions(addCompositeOptions(addModelOptions(addInputOptions(addUsingOption(command))))).action(
    forecast,
  );
}

async function forecast(paths: string[], flags: ModelFlags & { years: number }): Promise<void> {
  const found = await forecastFiles(paths, flags, flags.years);
  if (!found) return;
  const {
    observed: { cohort },
    forecasts,
    model,
    notes,
  } = found;
  const students = forecastsIn(forecasts.students);
  printAs(flags.format, {
    json: () => ({ students: mapped(students, forecastJson), model, simulated: cohort.simulated, notes }),
    csv: () => forecastsCsv(students, particularsOf(cohort)),
    table: () => textLines([...modelLines(model), "", CAPTION, ""]) + forecastTable(students, flags.years),
  });
}

function forecastJson({
  student,
  years,
  reason,
  stopReason,
  ifStillClassified,
  domains,
  inTheWay,
}: StudentForecast) {
  return {
    student,
    exitBy: years.map(({ exitBy }) => exitBy.estimate),
    low: years.map(({ exitBy }) => exitBy.low),
    high: years.map(({ exitBy }) => exitBy.high),
    grades: years.map(({ grade }) => grade),
    years: years.map(({ year }) => year),
    reason,
    stopReason,
    ifStillClassified,
    meetsRuleBy: years.map(({ meetsRuleBy }) => meetsRuleBy),
    domains,
    inTheWay,
  };
}

const CAPTION = "The chance of exit within so many years of the last test, in percent, with its 80% range.";

function forecastTable(students: Iterable<StudentForecast>, years: number): string {
  const horizons = Array.from({ length: years }, (_, index) => countOf(index + 1, "year"));
  const rows = Array.from(students, (forecast) => [
    forecast.student,
    forecast.years.length > 0 ? gradeLabel(forecast.years[0].grade) : "",
    ...horizons.map((_, index) => chanceCell(forecast.years.at(index))),
    forecast.reason ??
      [
        forecast.inTheWay && `in the way: ${forecast.inTheWay}`,
        forecast.ifStillClassified && "if still classified",
      ]
        .filter(Boolean)
        .join("; "),
  ]);
  return textTable(["student", "next grade", ...horizons, "note"], rows, ["next grade"]);
}

function chanceCell(year: ForecastYear | undefined): string {
  if (!year) return "";
  const { estimate, low, high } = year.exitBy;
  return `${percent(estimate).padStart(3)} (${percent(low)} to ${percent(high)})`;
}

/** Nothing is certain, so it never says 0 or 100. */
function percent(chance: number): string {
  if (chance < 0.01) return "<1";
  return chance > 0.99 ? ">99" : String(Math.round(100 * chance));
}
