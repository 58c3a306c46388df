// Which files hold a second test that exit needs, such as the state's reading test.

import type { InputFile } from "../../base/input-file.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { secondTestIn, testMentionedIn } from "../../standards/known-tests.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { namesTeacher } from "../columns/filter-columns.ts";
import { knownHeaders } from "../columns/layouts/recognise.ts";
import { readTable } from "../columns/open-tables.ts";
import { type Part, partsOf, resultColumnsOf } from "../columns/parts.ts";
import { asRoster } from "../columns/roster-columns.ts";
import { isAmong } from "../formats/packed/file-names.ts";
import { findColumns, headerKey } from "../formats/table.ts";
import type { PassMark } from "./pass-marks.ts";

export interface SecondTestChoices {
  /** The names of its files, where their names and headers do not tell. */
  secondTests?: string[];
  /** The names of files that only seem to hold one. */
  notSecondTests?: string[];
  /** Each file goes by the first of these that it has the column for. */
  secondPasses?: PassMark[];
}

export interface SecondTestFile {
  file: InputFile;
  part: Part;
  /** Null where nothing names the test. */
  name: string | null;
  /** It is a roster too, or holds the English test. */
  isMore: boolean;
}

const ROWS_SAMPLED = 20;

/** All that may name a file's test. */
function namingTextOf({ table, mapping }: Part): string {
  const texts = new Set([table.file.split(/[\\/]/).slice(-2).join(" "), ...table.headers]);
  const columns = mapping.get("test") ?? [];
  const note = (cells: string[]): void => {
    for (const column of columns) texts.add(cells[column] ?? "");
  };
  if (columns.length > 0) table.eachRow(note, new ProblemList(), ROWS_SAMPLED);
  return [...texts].join("\n").slice(0, 5_000);
}

function isClassList(part: Part): boolean {
  const { system, mapping, headers } = asRoster(part);
  const isOfClass = system !== undefined || mapping.has("entry") || headers.some(namesTeacher);
  return isOfClass && resultColumnsOf(part).length === 0;
}

export function findSecondTests(
  files: InputFile[],
  options: ReadOptions & SecondTestChoices,
): SecondTestFile[] {
  const { secondTests = [], notSecondTests = [], secondPasses = [], rosters = [], enrollment = [] } = options;
  if (files.length < 2 && secondTests.length + secondPasses.length === 0) return [];
  const known = knownHeaders(options);
  const inUse = files.filter(({ name }) => !isAmong(name, options.skipFiles));
  const tables = new ProblemList().tryEach(inUse, (file) => {
    const [part] = partsOf(readTable(file, known), options);
    const text = part.layout ? "" : namingTextOf(part);
    const isEnglish = part.layout !== null || testMentionedIn(text) !== undefined;
    const isRoster = isAmong(file.name, [...rosters, ...enrollment]) || (!isEnglish && isClassList(part));
    return { file, part, name: secondTestIn(text || file.name), isMore: isEnglish || isRoster };
  });
  const hasPassMark = ({ headers }: Part): boolean =>
    secondPasses.some(
      ({ column }) => column && !known.has(headerKey(column)) && findColumns(headers, column).length > 0,
    );
  const chosen = tables.filter(
    ({ file, part }) =>
      isAmong(file.name, secondTests) || (hasPassMark(part) && !isAmong(file.name, notSecondTests)),
  );
  const named = tables.filter(
    ({ file, name, isMore }) => name && !isMore && !isAmong(file.name, notSecondTests),
  );
  const found = [...new Set([...chosen, ...named])];
  const isBesideEnglish = tables.some(
    (table) => (table.isMore || !found.includes(table)) && resultColumnsOf(table.part).length > 0,
  );
  // Where no other file has results, these hold the test that is forecast.
  return isBesideEnglish ? found : chosen.map((table) => ({ ...table, isMore: true }));
}
