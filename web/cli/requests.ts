// Paths and flags to a request, and the terminal as its host.

import { normalize, sep } from "node:path";
import {
  type Files,
  GIVEN_TARGETS,
  type Host,
  isCutsFile,
  isMappingFile,
  jsonIn,
  type Settings,
  targetsIn,
} from "../app/index.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { checkedDefinition, checkedRule } from "../standards/check-definition.ts";
import { accountLines } from "./account-lines.ts";
import { compositeOf } from "./composite-options.ts";
import { isSameFile, saveFile } from "./disk.ts";
import { expandFolders, loadFile, loadSettings, loadTables, tellSkipped } from "./gather-files.ts";
import { type InputFlags, isJsonPath, type ModelFlags, OTHER_TEST } from "./options.ts";
import { checkNothingIsOverwritten } from "./outputs.ts";
import { TARGET_RULE_IDS } from "./student-options.ts";
import { progressReporter, tell, tellNotes } from "./terminal.ts";
import { withThreads } from "./threads.ts";

/** For a command that reads students. */
export async function requestFrom(
  paths: string[],
  flags: Partial<ModelFlags>,
): Promise<{ files: Files; settings: Settings }> {
  const isRule = flags.target === undefined || TARGET_RULE_IDS.includes(flags.target);
  const targetsPath = isRule ? undefined : flags.target;
  const named = [
    targetsPath,
    flags.settings,
    ...(flags.enrollment ?? []),
    flags.cuts,
    flags.mapping,
    flags.using,
    flags.reference || undefined,
    ...[flags.test, flags.exitRule, flags.whatIf].filter(isJsonPath),
    ...(flags.roster ?? []),
    ...(flags.secondTest ?? []).filter((path) => !paths.includes(path)),
  ].filter((path) => path !== undefined);
  // One zip file may hold both the results and the settings.
  const taken = named.filter((path) => path !== flags.settings || !/\.zip$/i.test(path));
  const found = expandFolders(paths).filter((path) => !taken.some((other) => isSameFile(path, other)));
  checkNothingIsOverwritten([...found, ...named], flags);

  const results = withoutSettings(await loadTables(found, flags.skipFile), paths);
  const rosters = await loadTables(flags.roster ?? []);
  const enrollment = await loadTables(flags.enrollment ?? []);
  // One export may hold both tests.
  const seconds = await loadTables(flags.secondTest ?? []);
  const onlySeconds = seconds.filter(({ name }) => !results.some((file) => file.name === name));
  const { model, method, priors, link, growth, hazard, seed } = flags;
  return {
    files: {
      results: [...results, ...rosters, ...enrollment, ...onlySeconds],
      cuts: await loadFile(flags.cuts),
      mapping: await loadFile(flags.mapping),
      model: await loadFile(flags.using),
      reference: await loadFile(flags.reference || undefined),
      settings: await loadSettings(flags.settings),
      targets: await loadFile(targetsPath),
    },
    settings: {
      ...yearSettings([...results, ...seconds], flags),
      columns: flags.column,
      answers: flags.answer,
      skipBadRows: flags.skipBadRows,
      skipFiles: flags.skipFile,
      filterColumns: flags.keepColumn,
      rosters: rosters.map(({ name }) => name),
      enrollment: enrollment.map(({ name }) => name),
      secondTests: seconds.map(({ name }) => name),
      secondPasses: flags.secondPasses,
      where: flags.where,
      list: flags.list,
      target: isRule ? flags.target : GIVEN_TARGETS,
      targetYears: flags.targetYears,
      longTermYears: flags.longTerm,
      time: flags.time,
      state: flags.state,
      ...(isJsonPath(flags.test)
        ? { definition: await readJson(flags.test, checkedDefinition) }
        : { test: flags.test === OTHER_TEST ? null : flags.test }),
      newScales: flags.newScale,
      scale: flags.scale,
      coverage: {
        firstYear: flags.firstYear,
        lastYear: flags.lastYear,
        lowestGrade: flags.lowestGrade,
        awaitingSchools: flags.awaiting === false ? [] : flags.awaiting,
        hasHistories: flags.histories,
      },
      exitRule: await ruleOf(flags.exitRule),
      whatIf: await ruleOf(flags.whatIf),
      composite: compositeOf(flags),
      publisher: flags.publisher,
      reference: flags.reference === false ? false : undefined,
      model: { model, method, priors, link, growth, hazard, seed },
    },
  };
}

async function readJson<Value>(
  path: string,
  checked: (json: unknown, file: string) => Value,
): Promise<Value> {
  return checked(jsonIn((await loadFile(path)) as InputFile), path);
}

async function ruleOf(choice: InputFlags["exitRule"]): Promise<Settings["exitRule"]> {
  return isJsonPath(choice) ? readJson(choice, checkedRule) : choice;
}

/** Tells the user what is going on, and saves the files that describe the input. */
export function terminalHost({
  account,
  saveMapping,
  saveSettings,
  saveCuts,
  threads,
}: Partial<ModelFlags> = {}): Host {
  return {
    progress: progressReporter(),
    withThreads: (engine, _, work) => withThreads(engine, threads, work),
    onNotes: tellNotes,
    onStep: tell,
    onSkipped: tellSkipped,
    onRead({ data, csv, settings }) {
      if (saveSettings) saveFile(saveSettings, settings());
      if (account) saveFile(account, csv("account"));
      if (saveMapping) saveFile(saveMapping, csv("mapping"));
      for (const line of accountLines(data.account, account)) tell(line);
    },
    onCuts(cuts) {
      if (saveCuts && cuts) saveFile(saveCuts, cuts.csv());
      if (saveCuts && !cuts) tellNotes(["No cut scores are in use, so none were saved."]);
    },
  };
}

/** Cuts, mappings and targets change results, so a file of nothing else is used only when an option names it. */
function withoutSettings(files: InputFile[], paths: string[]): InputFile[] {
  return files.filter((file) => {
    const setting = isCutsFile(file)
      ? ["cut scores", "--cuts"]
      : isMappingFile(file)
        ? ["a mapping", "--mapping"]
        : targetsIn(file) === "targets" && ["targets", "--target"];
    if (!setting) return true;
    const fix = `To use it, name it with ${setting[1]}.`;
    if (paths.includes(file.name)) {
      throw new InputError({ file: file.name, message: `This file holds ${setting[0]}, not students.`, fix });
    }
    tellNotes([`Skipped ${file.name}, which holds ${setting[0]}. ${fix}`]);
    return false;
  });
}

/** The name in `--year NAME=YEAR` may be a file's, a folder's, a zip file's or a sheet's. */
function yearSettings(files: InputFile[], flags: InputFlags): Pick<Settings, "year" | "years"> {
  const fenced = (path: string) => normalize(`${sep}${path.replace(/^(\.+[\\/])+/, "")}${sep}`);
  const years = (flags.year ?? []).flatMap(({ file, spring }) => {
    if (file === null) return [];
    const matching = files.filter(({ name }) => fenced(name).includes(fenced(file)));
    if (matching.length > 0) return matching.map(({ name }) => [name, spring]);
    throw new InputError({
      file,
      message: "--year names this, but it is not being read.",
      fix: "Check the spelling.",
    });
  });
  return {
    years: Object.fromEntries(years),
    year: flags.year?.findLast(({ file }) => file === null)?.spring,
  };
}
