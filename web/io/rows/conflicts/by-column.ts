// Results of one student and year that a column tells apart: subjects, tests, or fall and spring.

import { Dictionary, NOT_FOUND } from "../../../base/dictionary.ts";
import type { Choice } from "../../../base/problem.ts";
import { ProblemList } from "../../../base/problem-list.ts";
import { quote, quoteList } from "../../../base/wording.ts";
import { SUBJECT_HEADER } from "../../columns/columns.ts";
import { cleanCell, headerKey, keptCopy } from "../../formats/table.ts";
import type { PlacedSheet, Source } from "../source.ts";
import { type Conflicts, openConflicts, RETESTS, scoresDiffer } from "./overlaps.ts";

// Conflicts for more students than this, in more than this share of a file's rows, are too many for retests.
const MOST_RETESTED = 5;
const SHARE_OF_RETESTS = 0.1;
// A column with more values than this holds measurements, not kinds.
const MOST_KINDS = 20;
const SHARE_TOLD_APART = 0.8;

/** A column, in every file that has its header. */
interface Kinds {
  header: string;
  /** Says what a score is of, so that even one conflict across its values is no retest. */
  isSubject: boolean;
  names: Dictionary;
  /** Per record, an index into `names` plus one. 0 where its file lacks the column. */
  codes: Uint8Array;
}

/** False if a question was asked. */
export function settleByColumn(conflicts: Conflicts): boolean {
  const { source } = conflicts;
  const columns = readKinds(source, crowdedSheets(conflicts));
  for (const kinds of columns) followAnswers(conflicts, kinds);

  const open = openConflicts(conflicts);
  const crowded = crowdedSheets(open);
  for (const kinds of columns) {
    const { rivals, sheets } = findRivals(open, kinds, crowded);
    if (rivals.length === 0) continue;
    source.problems.add({
      file: sheets.size === 1 ? [...sheets][0].table.file : undefined,
      column: kinds.header,
      message: `Students have different scores in one year for ${quoteList(rivals)}. Which should be used?`,
      fix: "Choose one, and the rows of the others are left out.",
      option: "answers",
      choices: [...rivals.map((name) => choiceOf(kinds, name)), RETESTS],
    });
    return false;
  }
  for (const [{ table }, example] of crowded) {
    source.problems.add({
      file: table.file,
      message: `Many students, such as ${quote(source.text(example, "student"))}, have different scores in one year, and no column says why. Are they retests?`,
      fix: "If they are not, keep only the annual test's rows, or add a column that names each row's test or year.",
      option: "answers",
      choices: [RETESTS],
    });
  }
  return crowded.size === 0;
}

function choiceOf({ header }: Kinds, name: string): Choice {
  return { answer: `${header}=${name}`, label: name || "(empty)" };
}

/** The sheets with too many conflicts of their own for retests, each with one of its records that is in conflict. */
function crowdedSheets({ records, source, eachOverlap }: Conflicts): Map<PlacedSheet, number> {
  const counts = new Map<PlacedSheet, { rows: Set<number>; students: Set<number> }>();
  const crowded = new Map<PlacedSheet, number>();
  eachOverlap((a, b) => {
    const sheet = source.sheetOf(a);
    if (b >= sheet.end || crowded.has(sheet) || !scoresDiffer(records, a, b)) return;
    const { rows, students } = counts.get(sheet) ?? { rows: new Set<number>(), students: new Set<number>() };
    counts.set(sheet, { rows: rows.add(b), students: students.add(records.student.codes[a]) });
    if (students.size > MOST_RETESTED && rows.size > SHARE_OF_RETESTS * sheet.rows.length)
      crowded.set(sheet, a);
  });
  return crowded;
}

/** The columns that may tell results apart, subjects first. They are read only now, since few files need them. */
function readKinds(source: Source, crowded: Map<PlacedSheet, number>): Kinds[] {
  const byKey = new Map<string, Kinds>();
  for (const sheet of source.keptSheets) {
    const { table, layout, mapping, rows, start } = sheet;
    const isUsed = new Set(
      [...mapping].flatMap(([field, at]) =>
        /^(test|district|(covariate|filter|mark):.*)$/.test(field) ? [] : at,
      ),
    );
    const wanted = sheet.headers.flatMap((header, column) => {
      const key = headerKey(header);
      const isSubject = !layout && (SUBJECT_HEADER.test(key) || mapping.get("test")?.[0] === column);
      if (key === "" || isUsed.has(column) || !(isSubject || (crowded.size > 0 && !layout))) return [];
      const kinds = byKey.get(key) ?? {
        header,
        isSubject,
        names: new Dictionary(),
        codes: new Uint8Array(source.size),
      };
      byKey.set(key, kinds);
      return { column, kinds };
    });
    if (wanted.length === 0) continue;
    const recordIn = new Int32Array(table.mostRows + 2).fill(NOT_FOUND);
    for (let index = 0; index < rows.length; index++) recordIn[rows[index]] = start + index;
    table.eachRow((cells, row) => {
      const record = recordIn[row];
      if (record === NOT_FOUND || !source.isKept(record)) return;
      for (const { column, kinds } of wanted) {
        if (kinds.names.texts.length > MOST_KINDS) continue;
        const name = kindNamedBy(cleanCell(cells[column] ?? ""));
        const code = kinds.names.find(name);
        kinds.codes[record] = 1 + (code === NOT_FOUND ? kinds.names.add(keptCopy(name)) : code);
      }
    }, new ProblemList());
  }
  return [...byKey.values()]
    .filter(({ names }) => names.texts.length <= MOST_KINDS)
    .sort((a, b) => Number(b.isSubject) - Number(a.isSubject) || a.names.texts.length - b.names.texts.length);
}

/** "Reading Grade 3, 2024" is the same kind of test as "Reading Grade 4, 2025". */
function kindNamedBy(text: string): string {
  const bare = text.replace(/\b(grades?|gr)\.?\s*[\dk]+([-–]\d+)?\b|\b20\d\d([-–/]\d+)?\b/gi, "");
  return /\p{L}/u.test(bare) ? bare.replace(/\s+/g, " ").replace(/^[\s,_:-]+|[\s,_:-]+$/g, "") : text;
}

/** Leaves out every kind that a chosen one meets. Others stay, since a test may have had another name in other years. */
function followAnswers({ source, eachOverlap, answers }: Conflicts, kinds: Kinds): void {
  const { names, codes } = kinds;
  const given = new Set(answers.map((answer) => answer.toLowerCase()));
  const isChosen = [
    false,
    ...names.texts.map((name) => given.has(choiceOf(kinds, name).answer.toLowerCase())),
  ];
  if (!isChosen.includes(true)) return;
  const beaten = new Set<number>();
  eachOverlap((a, b) => {
    if (isChosen[codes[a]] !== isChosen[codes[b]]) beaten.add(isChosen[codes[a]] ? codes[b] : codes[a]);
  });
  beaten.delete(0);
  source.eachKept((record) => beaten.has(codes[record]) && source.drop("notChosen", record));
}

/** The names whose scores conflict, and where. None if the column does not account for the conflicts. */
function findRivals(
  { records, source, eachOverlap }: Conflicts,
  { isSubject, names, codes }: Kinds,
  crowded: Map<PlacedSheet, number>,
): { rivals: string[]; sheets: Set<PlacedSheet> } {
  const keys = ["", ...names.texts.map((name) => name.toLowerCase())];
  const rivals = new Set<number>();
  const sheets = new Set<PlacedSheet>();
  let [all, toldApart] = [0, 0];
  eachOverlap((a, b) => {
    const sheet = source.sheetOf(a);
    const isRelevant = isSubject || (crowded.has(sheet) && b < sheet.end);
    if (!isRelevant || codes[a] === 0 || codes[b] === 0 || !scoresDiffer(records, a, b)) return;
    all++;
    if (keys[codes[a]] === keys[codes[b]]) return;
    toldApart++;
    rivals.add(codes[a]).add(codes[b]);
    sheets.add(sheet).add(source.sheetOf(b));
  });
  const accounts = isSubject || toldApart >= SHARE_TOLD_APART * all;
  return { rivals: accounts ? [...rivals].map((code) => names.texts[code - 1]).sort() : [], sheets };
}
