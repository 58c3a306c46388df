import { NOT_FOUND } from "../../base/dictionary.ts";
import { indicesWhere } from "../../base/typed-arrays.ts";
import { countOf, quote } from "../../base/wording.ts";
import { hasLeadingZero, matchIds, withoutPointZero } from "../cells/ids.ts";
import { type Labels, NO_LABEL, readLabels, withoutUnusedLabels } from "./labels.ts";
import type { Source } from "./source.ts";

// Fewer pairs such as 007 and 7 than these may be different children.
const ENOUGH_PAIRS = { betweenFiles: 2, betweenYears: 5 };

/** Each record's student. A child whose id a spreadsheet made a number in some files or years is still one child. */
export function readStudents(source: Source): Labels {
  const student = readWholeIds(source);
  const { labels, codes } = student;
  const isPadded = Uint8Array.from(labels, (id) => Number(hasLeadingZero(id)));
  if (!isPadded.includes(1)) return student;

  const byYear = pairsAcross(source, student, isPadded, true);
  if (byYear.size === 0) return student;
  const pairs =
    byYear.size >= ENOUGH_PAIRS.betweenYears ? byYear : pairsAcross(source, student, isPadded, false);
  if (pairs.size < ENOUGH_PAIRS.betweenFiles) return student;
  const [[short, full]] = pairs;
  source.ledger.note(
    `${countOf(pairs.size, "id")} had lost leading zeros in some files or years. They were matched to the full ids, as ${quote(labels[short])} to ${quote(labels[full])}.`,
  );
  return withoutUnusedLabels({ labels, codes: codes.map((code) => pairs.get(code) ?? code) });
}

/** Without the ".0" that a data frame adds, unless other ids have decimals of their own. */
function readWholeIds(source: Source): Labels {
  const student = readLabels(source, "student");
  const decimals = student.labels.filter((id) => /^\d+[.,]\d+$/.test(id));
  if (decimals.length === 0 || decimals.some((id) => withoutPointZero(id) === id)) return student;
  source.ledger.note(
    `Ids such as ${quote(decimals[0])} were read as whole numbers: ${quote(withoutPointZero(decimals[0]))}.`,
  );
  const { labels, codes } = readLabels(source, "student", withoutPointZero);
  return { labels: labels.map(withoutPointZero), codes };
}

/** From each id that is only in files (or their years) without any leading zero, to its match in the others. */
function pairsAcross(
  source: Source,
  { labels, codes }: Labels,
  isPadded: Uint8Array,
  byYear: boolean,
): Map<number, number> {
  const isIntact = new Uint8Array(labels.length);
  for (const { columns, start, end } of source.sheets) {
    const years = byYear ? columns.get("year") : undefined;
    const keepsZeros = new Uint8Array(years?.values.length ?? 1);
    const batchOf = (record: number) => years?.codes[record - start] ?? 0;
    for (let record = start; record < end; record++) {
      if (codes[record] !== NO_LABEL) keepsZeros[batchOf(record)] |= isPadded[codes[record]];
    }
    for (let record = start; record < end; record++) {
      if (codes[record] !== NO_LABEL) isIntact[codes[record]] |= keepsZeros[batchOf(record)];
    }
  }
  const [doubtful, intact] = [0, 1].map((flag) =>
    indicesWhere(labels.length, (code) => isIntact[code] === flag),
  );
  const pairs = new Map<number, number>();
  if (doubtful.length === 0) return pairs;
  const idsOf = (some: Int32Array) => Array.from(some, (code) => labels[code]);
  matchIds(idsOf(doubtful), idsOf(intact)).forEach((match, index) => {
    if (match !== NOT_FOUND) pairs.set(doubtful[index], intact[match]);
  });
  return pairs;
}
