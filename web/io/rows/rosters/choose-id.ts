// A student system has several ids for a child. The one to use is whichever the tests use.

import { Dictionary, NOT_FOUND } from "../../../base/dictionary.ts";
import { ProblemList } from "../../../base/problem-list.ts";
import { quote, quoteList } from "../../../base/wording.ts";
import { numberIn } from "../../cells/ids.ts";
import type { Part } from "../../columns/parts.ts";
import { isSecretCell, namesSecret } from "../../columns/private-columns.ts";
import { namesStudentId } from "../../columns/roster-columns.ts";
import { cleanCell, findColumns } from "../../formats/table.ts";
import type { Ask } from "./questions.ts";

const ROWS_SAMPLED = 200;
/** Another column with this share of the best one's matches is as likely to be the id. */
const CLOSE = 0.9;
const PACKED_ID = /\{([^:{}]+):([^{}]+)\}/g;

interface Candidate {
  header: string;
  column: number;
  read(cells: string[]): string;
  /** How many of the tests' students it has. */
  matches: number;
  /** Two columns that give every row the same student have the same sum. */
  checksum: number;
}

/** Maps the column that matches the tests. False while that is a question. */
export function chooseIdColumn(part: Part, ids: string[], testsHeaders: string[], ask: Ask): boolean {
  const { table, headers, mapping, choices } = part;
  const [guess] = mapping.get("student") ?? [];
  const taken = [...mapping].flatMap(([field, columns]) => (field === "student" ? [] : columns));
  const candidates = candidatesIn(part).filter(
    ({ column, header }) => !taken.includes(column) && !namesSecret(header),
  );
  const likely = candidates.filter(({ column, header }) => column === guess || namesStudentId(header));
  const known = Dictionary.of([...new Set(ids.map(numberIn))]);
  if (guess !== undefined && likely.length === 1) {
    countMatches(part, likely, known, ROWS_SAMPLED);
    if (likely[0].matches > 0) return true;
  }
  countMatches(part, likely, known);
  const pool = likely.some(({ matches }) => matches > 0) ? likely : candidates;
  if (pool !== likely) countMatches(part, pool, known);

  const guessed = candidates.find(({ column }) => column === guess);
  const isChosen =
    guessed !== undefined &&
    guessed.matches > 0 &&
    findColumns(headers, choices.student ?? "\0")[0] === guess;
  const most = Math.max(1, ...pool.map(({ matches }) => matches));
  const close = pool
    .filter(({ matches }) => matches >= CLOSE * most)
    .sort((a, b) => b.matches - a.matches || Number(b === guessed) - Number(a === guessed));
  if (close.length === 0) return true;

  const alike = close.find(({ header }) => findColumns(testsHeaders, header).length > 0);
  const isPlain = pool === likely && close.every(({ checksum }) => checksum === close[0].checksum);
  const settled = (isChosen && guessed) || alike || (isPlain && close[0]);
  const answer =
    !settled &&
    ask({
      file: table.file,
      message: `The tests' ids are found in ${quoteList(close.map(({ header }) => header))}. Which column holds the same ids as the tests?`,
      choices: [...new Set([...close, guessed ?? close[0]])].map(({ header }) => ({
        meaning: header,
        answer: `${header}:id`,
        label: `${quote(header)} holds the tests' ids`,
      })),
    });
  const best = settled || candidates.find(({ header }) => header === answer);
  if (!best) return false;
  // A newcomer may have no state id yet. An id of another kind stands in, if it cannot be taken for a tested child's.
  const standIn = likely.find(
    (other) => other !== best && other.matches === 0 && !other.header.includes(":"),
  );
  mapping.set("student", standIn ? [best.column, standIn.column] : [best.column]);
  part.derived = new Map(part.derived).set("student", {
    header: best.header,
    read(cells) {
      const other = standIn?.read(cells) ?? "";
      return best.read(cells) || (isSecretCell(other) ? "" : other);
    },
  });
  return true;
}

function candidatesIn({ table, headers, system }: Part): Candidate[] {
  const [packed] = findColumns(headers, system?.packedIds ?? "\0");
  const unpack = (cells: string[]) => [...(cells[packed] ?? "").matchAll(PACKED_ID)];
  const kinds = new Set<string>();
  if (packed !== undefined)
    table.eachRow((cells) => {
      for (const [, kind] of unpack(cells)) kinds.add(kind);
    }, new ProblemList());
  return [
    ...headers.flatMap((header, column) =>
      header ? { header, column, read: (cells: string[]) => cleanCell(cells[column] ?? "") } : [],
    ),
    ...[...kinds].sort().map((kind) => ({
      header: `${headers[packed]}: ${kind}`,
      column: packed,
      read: (cells: string[]) =>
        unpack(cells)
          .find(([, own]) => own === kind)?.[2]
          .trim() ?? "",
    })),
  ].map((candidate) => ({ ...candidate, matches: 0, checksum: 0 }));
}

function countMatches({ table }: Part, candidates: Candidate[], known: Dictionary, rows?: number): void {
  const seen: Uint8Array[] = [];
  const count = (cells: string[], row: number): void =>
    candidates.forEach((candidate, at) => {
      const student = known.find(numberIn(candidate.read(cells)));
      if (student === NOT_FOUND) return;
      seen[at] ??= new Uint8Array(known.texts.length);
      candidate.matches += 1 - seen[at][student];
      candidate.checksum = (candidate.checksum + Math.imul(row, student + 1)) | 0;
      seen[at][student] = 1;
    });
  table.eachRow(count, new ProblemList(), rows);
}
