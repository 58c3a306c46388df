// Which of a table's other columns are kept, for choosing and grouping students.

import { findColumns, headerKey } from "../formats/table.ts";
import type { Field } from "./mapping.ts";
import type { Parts } from "./parts.ts";

// These are matched against a header's words.
const PERSONAL =
  /\b(ids?|ssid|sasid|lasid|birth\w*|dob|address|phone|email|initial|surname|(student|first|last|middle|given|family|full|legal|preferred|parent|guardian) ?name)\b|^name$/;
const RESULT =
  /\b(scores?|scale|levels?|pl|ss|se|sem|csem|error|tier|cluster|band|proficien\w*|performance|achievement|percentile|growth|progress|target|met|pass\w*|results?|overall|composite|listening|speaking|reading|writing|literacy|oral|comprehension|exit\w*|reclass\w*|redesignat\w*|rfep|dates?|years?|grade|next|test\w*|attempt\w*)\b|^((el|ell|lep|elpa\w*) )?status$/;
const TEACHER =
  /^((el|ell|esl|esol|eld|enl|ml|mll|bilingual|homeroom|classroom|primary|lead) )?(teacher|instructor|case manager)( of record)?( (full |last )?name)?$/;
/** Among a vendor's hundreds of columns. */
const OFTEN_WANTED =
  /^((home|native|primary|first) language|iep|idea indicator|swd|special education|(section )?504( plan)?|migrant|gender|sex|district name)( (status|code|name))?$/;

/** Best first. These are matched against a header's key. */
const DISABILITY = [
  /^(has)?(iep|swd|sped|speciale(d|ducation)|(students?)?(with)?disabilit(y|ies))(status|flag|indicator|code)?$/,
  /^(calpads)?idea(indicator)?(fortesting)?$/,
  /^primarydisability(type|code|fortesting)?$/,
];

/** Each costs time in every row. */
const MOST_IN_RESULTS = 12;
const MOST_IN_A_ROSTER = 40;

const PREFIX = "filter:";

const wordsOf = (header: string): string =>
  header
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z0-9]+/gi, " ")
    .trim()
    .toLowerCase();

export const namesPerson = (header: string): boolean => PERSONAL.test(wordsOf(header));
export const namesResult = (header: string): boolean => RESULT.test(wordsOf(header));
export const namesTeacher = (header: string): boolean => TEACHER.test(wordsOf(header));
export const isFilterField = (field: Field): boolean => field.startsWith(PREFIX);

/** Those that say whether a student has a disability, best first. */
export function disabilityColumns<Column>(columns: Column[], headerOf: (column: Column) => string): Column[] {
  return DISABILITY.flatMap((pattern) =>
    columns.filter((column) => pattern.test(headerKey(headerOf(column)))),
  );
}

/** Adds them to each part's mapping. `named` are kept whatever they hold. */
export function mapFilterColumns(parts: Parts, isRoster: boolean, named: string[] = []): void {
  const [{ layout, headers }] = parts;
  const used = new Set(
    parts.flatMap(({ mapping }) => [...mapping].flatMap(([field, at]) => (/:/.test(field) ? [] : at))),
  );
  const isLikely = (header: string): boolean => {
    if (namesTeacher(header)) return true;
    if (layout) return OFTEN_WANTED.test(wordsOf(header));
    return !namesPerson(header) && (isRoster || !namesResult(header));
  };
  const likely = headers
    .filter((header, at) => headerKey(header) !== "" && !used.has(at) && isLikely(header))
    .sort((a, b) => Number(namesTeacher(b)) - Number(namesTeacher(a)))
    .slice(0, isRoster ? MOST_IN_A_ROSTER : MOST_IN_RESULTS);
  // For the district report. A diagnosis is carried only where no plain yes or no is.
  const disability = disabilityColumns(headers, (header) => header).slice(0, 1);
  for (const part of parts) {
    for (const header of [...likely, ...disability, ...named]) {
      const found = findColumns(part.headers, header);
      if (found.length > 0) part.mapping.set(`${PREFIX}${headerKey(header)}`, found);
    }
  }
}
