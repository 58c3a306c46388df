// What adding, replacing, leaving out and removing a file does to the inputs, and to the choices made for it.
import type { Check } from "../../app/tasks/files.ts";
import { isAmong, LEFT_OUT_BY_CHOICE } from "../../io/formats/packed/file-names.ts";
import type { Inputs, Namesake, Replacement } from "../../worker/messages.ts";
import type { Opened } from "../../worker/open-files.ts";
import type { StoredFile } from "../../worker/stored-files.ts";

/** What is known of a file after its latest check. */
type Known = Pick<Check, "columns"> | undefined;

const isIn = (name: string | undefined, path: string): boolean => isAmong(name ?? "", [path]);

function moved(files: StoredFile[], from: string, to: string): StoredFile[] {
  return files.map((file) =>
    isIn(file.name, from) ? { ...file, name: to + file.name.slice(from.length) } : file,
  );
}

/** The files, workbooks and zip files that are loaded under this name, in whatever folder. */
function originalsOf(path: string, { files, unopened = [] }: Inputs): string[] {
  const names = [...files.map(({ name }) => name), ...unopened.map(({ file = "" }) => file)];
  const found = names.flatMap((name) => {
    const at = `/${name}/`.indexOf(`/${path}/`);
    return at < 0 ? [] : name.slice(0, at + path.length);
  });
  return found.includes(path) ? [path] : [...new Set(found)];
}

/** What is left of a name when a spreadsheet program has saved the file in another format, or as a copy. */
const stemOf = (name: string): string =>
  name.toLowerCase().replace(/^.*\/(copy of )?|^copy of |( \(\d+\)|( -)? copy)?(\.[a-z]{3,4})+$/g, "");

/** The loaded files, workbooks and zip files of which this may be such a copy. */
function lookalikesOf(path: string, { files, unopened = [] }: Inputs): string[] {
  const names = [...files.map(({ name }) => name), ...unopened.map(({ file = "" }) => file)];
  // Files that came in a folder differ by its name, which may be their year.
  if (path.includes("/")) return [];
  const holders = names.flatMap((name) =>
    [...name.matchAll(/\.[a-z]{3,4}(?=\/|$)/gi)].map((end) => name.slice(0, end.index + end[0].length)),
  );
  return [...new Set(holders)].filter((other) => stemOf(other) === stemOf(path));
}

/** Without what was wrong with the file at `path`, and what the user chose to do about it. */
function withoutTrouble(inputs: Inputs, path: string): Inputs {
  const isOfFile = (answer: string) => isIn(/^(?:without|retests)=(.*)/.exec(answer)?.[1], path);
  const { skipBadRows } = inputs;
  return {
    ...inputs,
    unopened: inputs.unopened?.filter(({ file }) => !isIn(file, path)),
    skipped: inputs.skipped?.filter(({ name }) => !isIn(name, path)),
    skipFiles: inputs.skipFiles?.filter((name) => !isIn(name, path)),
    skipBadRows: Array.isArray(skipBadRows) ? skipBadRows.filter((name) => !isIn(name, path)) : skipBadRows,
    answers: inputs.answers?.filter((answer) => !isOfFile(answer)),
  };
}

/** The copy at `path` takes the name of the original, and with it the year in its folder's name and the user's choices. */
function replace(inputs: Inputs, copies: StoredFile[], path: string, original: string): Inputs {
  const removed = inputs.files.filter(({ name }) => isIn(name, original));
  return {
    ...withoutTrouble(inputs, original),
    files: [...inputs.files.filter((file) => !removed.includes(file)), ...moved(copies, path, original)],
    replaced: [...(inputs.replaced ?? []), ...(removed.length > 0 ? [{ path, original, removed }] : [])],
  };
}

/** A mapping that is added outranks what was chosen by hand for the files that it fits. */
function withMapping(inputs: Inputs, mapping: Opened["columns"], known: Known): Inputs {
  if (Object.keys(mapping).length === 0) return inputs;
  const wanted = Object.values(mapping).filter((header) => header !== null);
  const fitted = (known?.columns?.files ?? []).filter(({ headers }) =>
    wanted.every((header) => headers.includes(header)),
  );
  const byHand = Object.entries(inputs.columnsByHeaderSet ?? {});
  return {
    ...inputs,
    savedColumns: { ...inputs.savedColumns, ...mapping },
    columnsByHeaderSet: Object.fromEntries(
      byHand.filter(([set]) => !fitted.some(({ headerSet }) => headerSet === set)),
    ),
  };
}

/** `paths` are what the user picked, and `opened` is what came out of them. */
export function withAdded(before: Inputs, paths: string[], opened: Opened, known?: Known): Inputs {
  let inputs: Inputs = { ...before, replaced: [], namesakes: [], lapsed: [] };
  for (const path of paths) {
    const copies = opened.files.filter(({ name }) => isIn(name, path));
    const originals = originalsOf(path, before).filter((other) => other === path || !paths.includes(other));
    inputs = withoutTrouble(inputs, path);
    // A copy that could not be opened replaces nothing.
    if (copies.length === 0) continue;
    const doubtful =
      originals.length > 0 ? originals : lookalikesOf(path, before).filter((other) => !paths.includes(other));
    if (originals.length !== 1 && doubtful.length > 0) inputs.namesakes?.push({ path, originals: doubtful });
    inputs = replace(inputs, copies, path, originals.length === 1 ? originals[0] : path);
  }
  return {
    ...withMapping(inputs, opened.columns, known),
    skipped: [...(inputs.skipped ?? []), ...opened.skipped],
    unopened: [...(inputs.unopened ?? []), ...opened.problems],
  };
}

/** Says which file of a like name was meant to be replaced. */
export function withOriginalChosen(inputs: Inputs, { path }: Namesake, original: string): Inputs {
  const copies = inputs.files.filter(({ name }) => isIn(name, path));
  const others = {
    ...inputs,
    files: inputs.files.filter((file) => !copies.includes(file)),
    namesakes: inputs.namesakes?.filter((other) => other.path !== path),
  };
  return replace(others, copies, path, original);
}

/** Undoes a replacement, for a file that only shared a name. */
export function withBothKept(inputs: Inputs, { path, original, removed }: Replacement): Inputs {
  let free = path;
  for (let number = 2; inputs.files.some(({ name }) => isIn(name, free)); number++)
    free = path.replace(/(\.\w+)?$/, ` (${number})$1`);
  return {
    ...inputs,
    files: [...moved(inputs.files, original, free), ...removed],
    replaced: inputs.replaced?.filter((other) => other.original !== original),
  };
}

/** The file stays listed. Where a copy could not be opened, this withdraws the copy and keeps the original. */
export function withFileLeftOut(inputs: Inputs, name: string): Inputs {
  const { files, unopened = [], skipped = [], skipFiles = [] } = inputs;
  if (!unopened.some(({ file }) => file === name)) return { ...inputs, skipFiles: [...skipFiles, name] };
  const hasOriginal = files.some((file) => isIn(file.name, name));
  return {
    ...inputs,
    unopened: unopened.filter(({ file }) => file !== name),
    skipped: hasOriginal ? skipped : [...skipped, { name, reason: LEFT_OUT_BY_CHOICE }],
  };
}

/** What was chosen for this file goes with it, and nothing else does. */
export function withFileRemoved(inputs: Inputs, name: string, known?: Known): Inputs {
  const { answers, ...rest } = withoutTrouble(inputs, name);
  const sets = (known?.columns?.files ?? []).map((file) => ({ ...file, stays: file.name !== name }));
  const isOrphaned = (set: string): boolean => {
    const users = sets.filter(({ headerSet }) => headerSet === set);
    return users.length > 0 && !users.some(({ stays }) => stays);
  };
  return {
    ...rest,
    files: inputs.files.filter((file) => file.name !== name),
    replaced: [],
    namesakes: [],
    lapsed: [],
    answers: answers?.filter((answer) => answer !== `prefer=${name}`),
    enrollment: inputs.enrollment?.filter((other) => other !== name),
    rosters: inputs.rosters?.filter((other) => other !== name),
    secondTests: inputs.secondTests?.filter((other) => other !== name),
    years: Object.fromEntries(Object.entries(inputs.years ?? {}).filter(([other]) => other !== name)),
    columnsByHeaderSet: Object.fromEntries(
      Object.entries(inputs.columnsByHeaderSet ?? {}).filter(([set]) => !isOrphaned(set)),
    ),
  };
}
