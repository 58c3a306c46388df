import { relative } from "node:path";
import type { Cohort } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { elpa21Cuts } from "../io/elpa21-cuts.ts";
import { accountCsv } from "../io/exports.ts";
import { InputError } from "../io/problem.ts";
import { type InputFile, readCohort } from "../io/read-cohort.ts";
import { isCutsFile, readCuts } from "../io/read-cuts.ts";
import { quoteList } from "../io/wording.ts";
import { accountLines } from "./account-lines.ts";
import { isFolder, isSameFile, listFolder, loadFiles, saveText } from "./disk.ts";
import type { InputFlags } from "./options.ts";
import { tell, tellNotes } from "./terminal.ts";

const TEXT_FILE = /\.(csv|tsv|txt)$/i;

/** Reads the files that a command names, and tells the user what became of their rows. */
export async function loadInput(
  paths: string[],
  flags: InputFlags,
  covariates: string[] = [],
): Promise<{ cohort: Cohort; cuts: Cuts | null }> {
  const cuts = await loadCuts(flags);
  const files = await loadCohortFiles(paths, flags);
  const { cohort, account } = readCohort(files, { columns: flags.column, time: flags.time, covariates });
  if (flags.account) saveText(flags.account, accountCsv(account));
  for (const line of accountLines(account, flags.account)) tell(line);
  tellNotes(account.notes);
  if (cohort.simulated) tellNotes(["These students are simulated."]);
  return { cohort, cuts };
}

async function loadCohortFiles(paths: string[], { cuts, account }: InputFlags): Promise<InputFile[]> {
  const found = paths
    .flatMap((path) => (isFolder(path) ? textFilesIn(path) : path))
    .filter((path) => !(cuts && isSameFile(path, cuts)));
  if (account && [...found, cuts].some((path) => path && isSameFile(path, account))) {
    throw new InputError({
      file: account,
      message: "--account would overwrite a file that is being read.",
      fix: "Give it a new name, outside the folders being read.",
    });
  }
  return (await loadFiles(found)).filter((file) => {
    if (!isCutsFile(file)) return true;
    const fix = "To use it, name it with --cuts.";
    if (paths.includes(file.name)) {
      throw new InputError({ file: file.name, message: "This file holds cut scores, not students.", fix });
    }
    tellNotes([`Skipped ${file.name}, which holds cut scores. ${fix}`]);
    return false;
  });
}

function textFilesIn(folder: string): string[] {
  const all = listFolder(folder);
  const skipped = all.filter((path) => !TEXT_FILE.test(path)).map((path) => relative(folder, path));
  if (skipped.length === all.length) {
    throw new InputError({
      file: folder,
      message: "The folder has no .csv, .tsv or .txt files.",
      fix: "Save each workbook as CSV, or name another folder.",
    });
  }
  if (skipped.length > 0) {
    tellNotes([`Only .csv, .tsv and .txt files are read. Skipped in ${folder}: ${quoteList(skipped, 3)}.`]);
  }
  return all.filter((path) => TEXT_FILE.test(path));
}

/** With both options, the file's rows fill in or replace the built-in ones. */
async function loadCuts({ cuts: path, test }: InputFlags): Promise<Cuts | null> {
  if (!path) return test ? elpa21Cuts() : null;
  const [file] = await loadFiles([path]);
  const own = readCuts(file);
  if (!test) return own;
  if (own.kind !== "domains") {
    throw new InputError({
      file: file.name,
      message: "These cuts are for one score, but --test elpa21 has four domains.",
      fix: "Leave out --test or --cuts.",
    });
  }
  const builtIn = elpa21Cuts().rows.filter(
    ({ grade, domain }) => !own.rows.some((row) => row.grade === grade && row.domain === domain),
  );
  return { kind: "domains", rows: [...builtIn, ...own.rows] };
}
