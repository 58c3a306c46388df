// Scores that are numbers, but may not be the student's.

import { quote } from "../../base/wording.ts";
import { eachOutlier, judgeWithinGrade, MISSING_CODES } from "../cells/outliers.ts";
import type { ScoreRole } from "../columns/columns.ts";
import type { Source } from "./source.ts";

export const SCORE_CODES = new Set([0, -1, ...MISSING_CODES]);

// A number that lost its last digit is a tenth of what it was, so nearly all others are several times its size.
const TIMES_LARGER = 4;
const NEARLY_ALL = 0.9;

interface Scores {
  values: Float64Array;
  grades: Float32Array;
  /** The test's, where it is known. The values have been checked against it. */
  range?: [number, number];
}

/** Complains of the scores that cannot be right, and returns the records of those that are only unusual. */
export function checkScores(source: Source, role: ScoreRole, { values, grades, range }: Scores): number[] {
  const refuse = (record: number, why: string, fix: string) => {
    source.complain(record, role, { message: `${quote(source.text(record, role))} ${why}.`, fix });
    values[record] = Number.NaN;
  };
  for (const record of cutShort(source, role, values)) {
    refuse(
      record,
      "ends the file and is far below the other scores, so the file was cut short or this is a typing mistake",
      "Export or download the file again, or correct the score.",
    );
  }

  const isFarInGrade = judgeWithinGrade(values, grades);
  const standApart = new Set<number>();
  if (!range) {
    eachOutlier(values, source.tally(role, values), SCORE_CODES, (verdict, record) => {
      if (
        verdict === "unusual" ||
        (verdict === "impossible" && isFarInGrade(record) === false && grades[record] === 0)
      ) {
        standApart.add(record);
        return;
      }
      refuse(
        record,
        `is far from all the other scores, and looks like ${verdict === "code" ? "a code for a missing score" : "a typing mistake"}`,
        "Correct it, or leave the cell empty if there is no score.",
      );
    });
  }
  const unusual: number[] = [];
  source.eachKept((record) => {
    if (Number.isNaN(values[record])) return;
    if (values[record] === range?.[0] || (isFarInGrade(record) ?? standApart.has(record)))
      unusual.push(record);
  });
  return unusual;
}

/** The records whose score is the very end of a file, and looks like the first digits of one. */
function cutShort(source: Source, role: ScoreRole, values: Float64Array): number[] {
  return source.keptSheets.flatMap(({ openEnd, mapping, columns, rows, start, end }) => {
    if (!openEnd || !mapping.get(role)?.includes(openEnd.column)) return [];
    const index = (columns.get(role)?.rows ?? rows).lastIndexOf(openEnd.row);
    const last = values[start + index];
    if (index < 0 || !(last > 0) || SCORE_CODES.has(last)) return [];
    let [others, larger] = [-1, 0];
    for (let record = start; record < end; record++) {
      if (!Number.isNaN(values[record])) others++;
      if (values[record] > TIMES_LARGER * last) larger++;
    }
    return others > 1 && larger >= NEARLY_ALL * others ? start + index : [];
  });
}
