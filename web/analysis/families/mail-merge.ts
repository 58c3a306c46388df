// The family page's fields, a row per student, for a district's own yearly notice.

import { indices } from "../../base/arrays.ts";
import { sequenceOf } from "../../base/sequence.ts";
import { listed } from "../../base/wording.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { wordingPicker } from "./batch.ts";
import { withNumbersInOrder } from "./languages.ts";
import { type Families, noticeOf } from "./notice.ts";

const HEADER = [
  ...["student", "name", "school", "teacher", "grade", "home_language", "language", "direction"],
  ...["district", "contact", "test", "overall_level", "overall_score"],
  ...DOMAINS.map((domain) => `${domain}_level`),
  ...["tested_in", "result", "change", ...DOMAINS, "goal", "exit_requirement", "focus", "forecast", "notes"],
];

/** Word is reported to cut a longer field short, unless one of the first rows has a long one too. */
const LONGEST_FIELD = 255;

/** Broken after a sentence where it can be, or else after a word. */
function piecesOf(cell: Cell): Cell[] {
  if (typeof cell !== "string" || cell.length <= LONGEST_FIELD) return [cell];
  const start = cell.slice(0, LONGEST_FIELD);
  const [first] = /^.*(\p{Sentence_Terminal}\s|[。！？])/su.exec(start) ?? /^.+\s/su.exec(start) ?? [start];
  return [first.trim(), ...piecesOf(cell.slice(first.length).trim())];
}

/** `students` point into the report's. */
export function mailMergeTable(families: Families, students: Int32Array): NamedTable & { notes: string[] } {
  const { report, homeLanguages, choices, district } = families;
  const { names, codes } = homeLanguages;
  const wordingOf = wordingPicker(homeLanguages, choices);
  const rowOf = (index: number): Cell[] => {
    const wording = wordingOf(index);
    const { student, domains, outlook, ...said } = noticeOf(families, index, wording);
    return [
      ...[
        student.id,
        student.name,
        student.school,
        student.teacher,
        student.next.grade === null ? null : gradeLabel(student.next.grade),
      ],
      ...[names[codes[index]] ?? null, wording.language, wording.direction],
      ...[district.name, district.contact].map((text) => withNumbersInOrder(text, wording.direction) || null),
      report.test.name || null,
      ...[said.overallLevel, student.measures.score?.score ?? null],
      // As text, since Word writes a workbook's 3.3 as 3.2999999999999998.
      ...DOMAINS.map((_, at) => domains[at]?.level?.toString() ?? null),
      ...[said.testedIn, said.result, said.change],
      ...DOMAINS.map((_, at) => domains[at]?.text ?? null),
      ...[
        [said.goal, said.goalCaveat].filter(Boolean).join(" ") || null,
        said.requirement,
        said.focus,
        outlook && `${outlook.text} ${outlook.caveat}`,
      ],
      [...said.warnings, said.caveat].filter(Boolean).join(" ") || null,
    ];
  };
  const pieces = HEADER.map(() => 1);
  for (const student of students)
    for (const [at, cell] of rowOf(student).entries())
      pieces[at] = Math.max(pieces[at], piecesOf(cell).length);
  // The forecast is often long, and a letter's template needs its fields in every batch.
  const later = pieces.flatMap((count, field) =>
    indices(Math.max(count, HEADER[field] === "forecast" ? 2 : 1), 1).map((piece) => ({ field, piece })),
  );
  const laterNames = later.map(({ field, piece }) => `${HEADER[field]}_${piece + 1}`);
  const note = `Word may cut a field at ${LONGEST_FIELD} characters, so a longer one goes on in another. Put ${listed(laterNames)} after the part before.`;
  return {
    name: "Mail merge",
    header: [...HEADER, ...laterNames],
    notes: pieces.some((count) => count > 1) ? [note] : [],
    rows: sequenceOf(students.length, (at) => {
      const cells = rowOf(students[at]).map(piecesOf);
      return [
        ...cells.map(([first]) => first),
        ...later.map(({ field, piece }) => cells[field][piece] ?? null),
      ];
    }),
  };
}
