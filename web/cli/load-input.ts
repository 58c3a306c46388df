import { normalize, sep } from "node:path";
import type { CohortFiles } from "../analysis/evidence/groupings.ts";
import { resolveCuts } from "../analysis/rules/resolve.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { readCohortFor } from "../analysis/saved/read-for-model.ts";
import { cutsOfModel } from "../analysis/saved/saved-cuts.ts";
import { InputError } from "../base/problem.ts";
import type { Cohort } from "../cohort/cohort.ts";
import type { Cuts } from "../cohort/cuts.ts";
import { isMappingFile, mappingCsv, mappingInUse, readMapping } from "../io/columns/saved-mapping.ts";
import { readCutsFor } from "../io/cuts/elpa21-cuts.ts";
import { isCutsFile } from "../io/cuts/read-cuts.ts";
import { accountCsv, cutsCsv } from "../io/exports.ts";
import { type InputFile, type ReadOptions, readCohort } from "../io/rows/read-cohort.ts";
import { accountLines } from "./account-lines.ts";
import { isSameFile, saveFile } from "./disk.ts";
import { expandFolders, loadTable, loadTables, tellSkipped } from "./gather-files.ts";
import type { InputFlags } from "./options.ts";
import { tell, tellNotes } from "./terminal.ts";

/** Reads the files that a command names, and tells the user what became of their rows. */
export async function loadInput(
  paths: string[],
  flags: InputFlags,
  covariates: string[] = [],
  saved?: SavedModel,
): Promise<{ cohort: Cohort; cuts: Cuts | null; source: CohortFiles }> {
  const named = [flags.cuts, flags.mapping, flags.using, ...(flags.roster ?? [])].filter(
    (path) => path !== undefined,
  );
  const found = expandFolders(paths).filter((path) => !named.some((other) => isSameFile(path, other)));
  checkNothingIsOverwritten([...found, ...named], flags);

  const given = await loadCuts(flags);
  const columns = { ...(flags.mapping && readMapping(await loadTable(flags.mapping))), ...flags.column };
  const results = withoutSettings(await loadTables(found), paths);
  const rosters = await loadTables(flags.roster ?? []);
  const files = [...results, ...rosters];
  const options = {
    ...yearOptions(results, flags),
    columns,
    covariates,
    cuts: given,
    rosters: rosters.map(({ name }) => name),
    time: flags.time,
    test: flags.test,
    scale: flags.scale,
  };
  const { cohort, account } = saved ? readCohortFor(saved, files, options) : readCohort(files, options);
  if (flags.account) saveFile(flags.account, accountCsv(account));
  if (flags.saveMapping) saveFile(flags.saveMapping, mappingCsv(mappingInUse(account, columns)));
  tellSkipped(account.skipped);
  for (const line of accountLines(account, flags.account)) tell(line);
  tellNotes(account.notes);
  if (cohort.simulated) tellNotes(["These students are simulated."]);

  const { cuts, notes } = saved
    ? { cuts: cutsOfModel(saved), notes: [] }
    : resolveCuts(cohort, given, { exitRule: flags.exitRule });
  tellNotes(notes);
  if (flags.saveCuts && cuts) saveFile(flags.saveCuts, cutsCsv(cuts));
  if (flags.saveCuts && !cuts) tellNotes(["No cut scores are in use, so none were saved."]);
  return { cohort, cuts, source: { files, options } };
}

function checkNothingIsOverwritten(
  read: string[],
  { account, saveMapping, saveCuts, saveDraws, save, savePage, workbook }: InputFlags,
): void {
  const written = {
    "--account": account,
    "--save-mapping": saveMapping,
    "--save-cuts": saveCuts,
    "--save-draws": saveDraws,
    "--save": save,
    "--save-page": savePage,
    "--workbook": workbook,
  };
  for (const [option, path] of Object.entries(written)) {
    if (!path || !read.some((other) => isSameFile(other, path))) continue;
    throw new InputError({
      file: path,
      message: `${option} would overwrite a file that is being read.`,
      fix: "Give it a new name, outside the folders being read.",
    });
  }
}

/** Cuts and mappings change results, so they are used only when an option names them. */
function withoutSettings(files: InputFile[], paths: string[]): InputFile[] {
  return files.filter((file) => {
    const setting = isCutsFile(file)
      ? ["cut scores", "--cuts"]
      : isMappingFile(file) && ["a mapping", "--mapping"];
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
function yearOptions(files: InputFile[], flags: InputFlags): Pick<ReadOptions, "year" | "years"> {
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

export async function loadCuts({ cuts: path, test }: InputFlags): Promise<Cuts | null> {
  return path ? readCutsFor(test, await loadTable(path)) : null;
}
