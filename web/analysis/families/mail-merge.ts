// The family page's fields, a row per student, for a district's own yearly notice.

import { sequenceOf } from "../../base/sequence.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { wordingPicker } from "./batch.ts";
import { type Families, noticeOf } from "./notice.ts";

const HEADER = [
  ...["student", "name", "school", "teacher", "grade", "home_language", "language", "direction"],
  ...["district", "contact", "test", "overall_level", "overall_score"],
  ...DOMAINS.map((domain) => `${domain}_level`),
  ...["tested_in", "result", "change", ...DOMAINS, "goal", "exit_requirement", "focus", "forecast", "notes"],
];

/** `students` point into the report's. */
export function mailMergeTable(families: Families, students: Int32Array): NamedTable {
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
      ...[district.name || null, district.contact || null, report.test.name || null],
      ...[said.overallLevel, student.results?.overall.score ?? null],
      // As text, since Word writes a workbook's 3.3 as 3.2999999999999998.
      ...DOMAINS.map((_, at) => domains[at]?.level?.toString() ?? null),
      ...[said.testedIn, said.result, said.change],
      ...DOMAINS.map((_, at) => domains[at]?.text ?? null),
      ...[said.goal, said.requirement, said.focus, outlook && `${outlook.text} ${outlook.caveat}`],
      [...said.warnings, said.caveat].filter(Boolean).join(" ") || null,
    ];
  };
  return {
    name: "Mail merge",
    header: HEADER,
    rows: sequenceOf(students.length, (at) => rowOf(students[at])),
  };
}
