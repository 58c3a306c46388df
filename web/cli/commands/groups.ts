import type { Command } from "commander";
import { type GroupComparison, medianText, run } from "../../app/index.ts";
import { countOf, formatCount } from "../../base/wording.ts";
import { intervalCell, section } from "../evidence-cells.ts";
import { modelLines, print, textLines } from "../formats.ts";
import { addCommonOptions, addInputOptions, addModelOptions, type ModelFlags, notEmpty } from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

export function addGroups(program: Command): void {
  const command = program
    .command("groups")
    .description("compare groups: time to exit, and how much of the difference goes with growth")
    .requiredOption("--by <header>", "the column that divides the students, or school", notEmpty);
  addCommonOptions(addModelOptions(addInputOptions(command))).action(groups);
}

async function groups(paths: string[], flags: ModelFlags & { by: string }): Promise<void> {
  const output = await run(
    { task: "groups", by: flags.by, ...(await requestFrom(paths, flags)) },
    terminalHost(flags),
  );
  print(flags, output, () => groupTables(output.data).trimStart());
}

function groupTables({ column, from, times, association }: GroupComparison): string {
  const medians = section(
    `Years from ${from === "entry" ? "entry" : "the first test in the file"} to exit`,
    [column, "students", "median (90% interval)"],
    times.map((time) => [
      time.group,
      time.students === null ? "too few" : formatCount(time.students),
      medianText(time),
    ]),
  );
  if ("reason" in association)
    return medians + textLines(["", `The association was not split. ${association.reason}`]);
  const { contrasts, model } = association;
  return (
    medians +
    section(
      `Association with exit within ${countOf(contrasts[0].years, "year")}, in percentage points (90% interval)`,
      [column, "in all", "through growth", "the rest"],
      contrasts.map(({ compared, reference, total, throughGrowth, rest }) => [
        `${compared} against ${reference}`,
        ...[total, throughGrowth, rest].map((part) => intervalCell(part, 1, 100)),
      ]),
    ) +
    textLines(["", ...modelLines(model)])
  );
}
