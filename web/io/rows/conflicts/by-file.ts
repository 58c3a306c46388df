// Two files or sheets with results for the same students and years: a correction, or another test.

import type { Choice } from "../../../base/problem.ts";
import { formatCount, quote } from "../../../base/wording.ts";
import type { Table } from "../../formats/table.ts";
import { type Conflicts, openConflicts, RETESTS, resultsDiffer } from "./overlaps.ts";

// Files that share less of the smaller one than this share only students who moved.
const SHARE_IN_BOTH = 0.1;

interface Overlap {
  shared: number;
  differing: number;
  /** A record of the first file that the second contradicts. */
  example: number;
}

const prefer = ({ file }: Table): Choice => ({
  answer: `prefer=${file}`,
  label: `Use ${file} where both have a result`,
});
const without = ({ file }: Table): Choice => ({
  answer: `without=${file}`,
  label: `Leave out all of ${file}`,
});

export function settleByFile(conflicts: Conflicts): void {
  const { source } = conflicts;
  followAnswers(conflicts);
  const sizes = new Map<Table, number>();
  for (const { table, rows } of source.sheets) sizes.set(table, (sizes.get(table) ?? 0) + rows.length);
  for (const [first, others] of overlapsByFile(openConflicts(conflicts))) {
    for (const [second, { shared, differing, example }] of others) {
      const smaller = Math.min(sizes.get(first) ?? 0, sizes.get(second) ?? 0);
      if (differing === 0 || shared < SHARE_IN_BOTH * smaller) continue;
      source.problems.add({
        file: second.file,
        message: `This file and ${first.file} have results for the same students and years, and ${formatCount(differing)} of those ${formatCount(shared)} disagree, as for student ${quote(source.text(example, "student"))}. Which is right?`,
        fix: "Choose the one that corrects the other, or leave out one that is from another test.",
        option: "answers",
        choices: [prefer(first), prefer(second), without(first), without(second), RETESTS],
      });
    }
  }
}

function followAnswers({ source, eachOverlap, answers }: Conflicts): void {
  const unwanted = source.sheets.filter(({ table }) => answers.includes(without(table).answer));
  source.eachKept((record) => source.drop("skippedFile", record), unwanted);
  // Of two preferred files, the one that was named later wins.
  const ranks = new Map(
    source.sheets.map((sheet) => [sheet, answers.lastIndexOf(prefer(sheet.table).answer)]),
  );
  const rankOf = (record: number) => ranks.get(source.sheetOf(record)) ?? -1;
  eachOverlap((a, b) => {
    if (rankOf(a) !== rankOf(b)) source.drop("superseded", rankOf(a) < rankOf(b) ? a : b);
  });
}

function overlapsByFile({ records, source, eachOverlap }: Conflicts): Map<Table, Map<Table, Overlap>> {
  // Two copies of a file with a retest in it do not disagree.
  const isConfirmed = new Uint8Array(source.size);
  eachOverlap((a, b) => {
    if (source.sheetOf(a).table === source.sheetOf(b).table || resultsDiffer(records, a, b)) return;
    isConfirmed[a] = 1;
    isConfirmed[b] = 1;
  });
  const overlaps = new Map<Table, Map<Table, Overlap>>();
  eachOverlap((a, b) => {
    const [first, second] = [source.sheetOf(a).table, source.sheetOf(b).table];
    if (first === second) return;
    const others = overlaps.get(first) ?? new Map<Table, Overlap>();
    const overlap = others.get(second) ?? { shared: 0, differing: 0, example: a };
    overlaps.set(first, others.set(second, overlap));
    overlap.shared++;
    if ((isConfirmed[a] && isConfirmed[b]) || !resultsDiffer(records, a, b)) return;
    if (overlap.differing++ === 0) overlap.example = a;
  });
  return overlaps;
}
