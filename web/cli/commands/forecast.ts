import type { Command } from "commander";
import { type ForecastYear, MAX_YEARS, run, type StudentForecast } from "../../app/index.ts";
import { countOf } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { modelLines, percent, print, tellModelBesideCsv, textLines, textTable } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  addUsingOption,
  type ModelFlags,
  wholeNumber,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { addListOptions } from "../student-options.ts";

export function addForecast(program: Command): void {
  const command = program
    .command("forecast")
    .description("forecast each current student's chance of exit")
    .option("--years <n>", `springs to look ahead, 1 to ${MAX_YEARS}`, wholeNumber(1, MAX_YEARS), MAX_YEARS);
  addCommonOptions(addModelOptions(addInputOptions(addUsingOption(addListOptions(command))))).action(
    forecast,
  );
}

async function forecast(paths: string[], flags: ModelFlags & { years: number }): Promise<void> {
  const output = await run(
    { task: "forecast", years: flags.years, ...(await requestFrom(paths, flags)) },
    terminalHost(flags),
  );
  const { data, forecasts } = output;
  if (data.model) tellModelBesideCsv(flags, data.model);
  print(
    flags,
    output,
    () =>
      textLines([
        ...(data.test ? [`Test: ${data.test}`] : []),
        ...(data.whatIf ? [`What if, not the real rule: ${data.whatIf}`] : []),
        ...(data.model ? modelLines(data.model) : []),
        data.basis,
        "",
        CAPTION,
        "",
      ]) + forecastTable(forecasts, flags.years),
  );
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
        forecast.level !== null && `level ${forecast.level}`,
        forecast.estimatedLevel !== null && `estimated level ${forecast.estimatedLevel}`,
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
