// Which of a table's other columns are kept, for choosing and grouping students: those that plainly name a group,
// and those that the user asks for.

import { cleanCell, findColumns, headerKey, headerWords } from "../formats/table.ts";
import type { Field } from "./mapping.ts";
import type { Part, Parts } from "./parts.ts";
import { namesSecret } from "./private-columns.ts";

// These are matched against a header's words.
const PERSONAL =
  /\b(ids?|ssid|sasid|lasid|birth\w*|dob|address|phone|email|initial|surname|(student|first|last|middle|given|family|full|legal|preferred|parent|guardian) ?name)\b|^name$/;
const RESULT =
  /\b(scores?|scale|levels?|pl|ss|se|sem|csem|error|tier|cluster|band|proficien\w*|performance|achievement|percentile|growth|progress|target|met|pass\w*|results?|overall|composite|listening|speaking|reading|writing|literacy|oral|comprehension|exit\w*|reclass\w*|redesignat\w*|rfep|dates?|years?|grade|next|test\w*|attempt\w*)\b|^((el|ell|lep|elpa\w*) )?status$/;

// These are matched against a header's key.
const SERVICE = "el|ell|esl|esol|eld|enl|ml|mll|lep|liep|bilingual";
const TEACHER = new RegExp(
  `^(?<kind>${SERVICE}|homeroom|hr|classroom|class|primary|lead|current)?(co|second|additional)?` +
    "(?<post>teachers?|instructor|casemanager)(ofrecord)?(?<number>\\d)?(?<part>first|last|full|lastfirst)?(name)?\\d?$",
);
const LANGUAGE =
  "(student|parent|guardian|family)?(primary|preferred)?(home|native|first|correspondence|communication|contact)?" +
  "lang(uage)?(spoken)?((at|in)home)?";
const DISABILITY = [
  /^(has)?(iep|swd|sped|speciale(d|ducation)|(students?)?(with)?disabilit(y|ies))(status|flag|indicator|code)?$/,
  /^(calpads)?idea(indicator)?(fortesting)?$/,
  /^primarydisability(type|code|fortesting)?$/,
];
/** Among a vendor's hundreds of columns, only these are kept. */
const OFTEN_WANTED = new RegExp(
  `^(${LANGUAGE}|iep|ideaindicator|swd|specialeducation|(section|plan)?504(plan)?|migrant|(${SERVICE})?program|liep(classification)?|gender|sex|districtname)` +
    "(status|flag|code|name|description|desc)?$",
);
const GROUP = new RegExp(
  `^((${SERVICE})?(program|services?|model|group|class|course|section|period)(type|model)?|homeroom|room|counselor|` +
    "advisor|advisory|team|house|cohort|track|district|newcomer|slife|sife|duallanguage|gifted)(status|flag|code|name)?$",
);

/** Each costs time in every row. */
const MOST_IN_RESULTS = 12;

const PREFIX = "filter:";

export const namesPerson = (header: string): boolean => PERSONAL.test(headerWords(header));
export const namesResult = (header: string): boolean => RESULT.test(headerWords(header));
export const namesTeacher = (header: string): boolean => TEACHER.test(headerKey(header));
export const isFilterField = (field: Field): boolean => field.startsWith(PREFIX);
export const filterField = (header: string): Field => `${PREFIX}${headerKey(header)}`;

/** Separates the teachers of a student who has several in one row. */
export const BETWEEN_TEACHERS = ";";

/** Those that say whether a student has a disability, best first. */
export function disabilityColumns<Column>(columns: Column[], headerOf: (column: Column) => string): Column[] {
  return DISABILITY.flatMap((pattern) =>
    columns.filter((column) => pattern.test(headerKey(headerOf(column)))),
  );
}

/** Adds them to each part's mapping. `chosen` are the user's. */
export function mapFilterColumns(parts: Parts, isRoster: boolean, chosen: string[] = []): void {
  const [{ layout, headers }] = parts;
  const used = new Set(
    parts.flatMap(({ mapping }) =>
      [...mapping].flatMap(([field, at]) => (/:|district/.test(field) ? [] : at)),
    ),
  );
  const isGroup = (key: string): boolean => OFTEN_WANTED.test(key) || (!layout && GROUP.test(key));
  const groups = headers
    .filter((header, at) => !used.has(at) && isGroup(headerKey(header)))
    .slice(0, isRoster ? undefined : MOST_IN_RESULTS);
  // For the district report. A diagnosis is carried only where no plain yes or no is.
  const disability = disabilityColumns(headers, (header) => header).slice(0, 1);
  for (const part of parts) {
    mapTeachers(part);
    for (const header of [...groups, ...disability, ...chosen]) {
      const found = findColumns(part.headers, header);
      if (found.length === 0 || namesSecret(part.headers[found[0]])) continue;
      if (!part.mapping.has(filterField(header))) part.mapping.set(filterField(header), found);
    }
  }
}

/** A first and a last name are one teacher, and "Teacher 1", "Teacher 2" and "Co-Teacher" are one column. */
function mapTeachers(part: Part): void {
  const found = part.headers.flatMap((header, at) => {
    const key = headerKey(header);
    const { kind = "", post, part: name = "" } = TEACHER.exec(key)?.groups ?? {};
    const person = key.replace(/first|last|full|name/g, "");
    return post ? { at, header, post: kind + post.replace(/s$/, ""), person, name } : [];
  });
  for (const post of new Set(found.map((column) => column.post))) {
    const own = found.filter((column) => column.post === post);
    const people = [...new Set(own.map(({ person }) => person))].map((person) => {
      const columns = own.filter((column) => column.person === person);
      const whole = columns.find(({ name }) => name !== "first" && name !== "last");
      const halves = ["last", "first"].flatMap((half) => columns.find(({ name }) => name === half)?.at ?? []);
      return whole ? [whole.at] : halves;
    });
    const columns = people.flat();
    const header =
      columns.length > 1 ? own[0].header.replace(/[\s_.-]*(\d|(first|last)[\s_-]*(name)?)/gi, "") : null;
    const field = filterField(header ?? part.headers[columns[0]]);
    part.mapping.set(field, columns);
    if (header === null) continue;
    const nameIn = (cells: string[], person: number[]): string =>
      person
        .map((at) => cleanCell(cells[at] ?? ""))
        .filter(Boolean)
        .join(", ");
    const read = (cells: string[]) => people.map((person) => nameIn(cells, person)).join(BETWEEN_TEACHERS);
    part.derived = new Map(part.derived).set(field, { header, read });
  }
}
