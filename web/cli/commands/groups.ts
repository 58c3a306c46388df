import type { Command } from "commander";
import { compareGroups } from "../../analysis/evidence/groups.ts";
import { ASSOCIATION_CAVEAT, medianText } from "../../analysis/evidence/presentation.ts";
import type { GroupComparison } from "../../analysis/evidence/results.ts";
import { groupsCsv } from "../../analysis/evidence/tables.ts";
import { countOf, formatCount } from "../../base/wording.ts";
import { intervalCell, section } from "../evidence-cells.ts";
import { modelLines, observeFiles } from "../fit-files.ts";
import { printAs, textLines } from "../formats.ts";
import { addCommonOptions, addInputOptions, addModelOptions, type ModelFlags, notEmpty } from "../options.ts";
import { progressReporter, tellNotes } from "../terminal.ts";
import { withThreads } from "../threads.ts";

export function addGroups(program: Command): void {
  const command = program
    .command("groups")
    .description("compare groups: time to exit, and how much of the difference goes with growth")
    .requiredOption("--by <header>", "the column that divides the students, or school", notEmpty);
  addCommonOptions(addModelOptions(addInputOptions(command))).action(groups);
}

async function groups(paths: string[], flags: ModelFlags & { by: string }): Promise<void> {
  const { engine, observed, options, source } = await observeFiles(paths, flags);
  const comparison = await withThreads(engine, flags.threads, (pool) =>
    compareGroups(engine, observed, options, {
      source,
      column: flags.by,
      pool,
      progress: progressReporter(),
    }),
  );
  const notes = [...observed.notes, ASSOCIATION_CAVEAT];
  tellNotes(notes);
  printAs(flags.format, {
    json: () => ({ ...comparison, notes, simulated: observed.cohort.simulated }),
    csv: () => groupsCsv(comparison),
    table: () => groupTables(comparison).trimStart(),
  });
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
