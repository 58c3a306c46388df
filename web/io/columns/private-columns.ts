// Student systems export far more than a list of a class needs. This tells what must not be carried into one.

import { isMissing } from "../cells/cells.ts";
import { headerWords } from "../formats/table.ts";

const SECRET_HEADER =
  /pass ?(word|code|phrase)|\bpass$|\b(pwd?|pins?|ssn|ss no|itin|tin|secret|token|hash|salt|credentials?)\b|ssn$|\bsoc(ial)? ?sec|^social( no| number)?$|\b(access|portal|activation|login|security|claim|verification|recovery|badge|qr|api) ?(code|key|id|question|answer)\b|\b(locker|lock) comb|\b(card|account|routing|passport|medicaid|alien|insurance) (no|number|id)\b|contrase/;

const SOCIAL_SECURITY = /(?<![\d-])[\dx*]{3}[- ][\dx*]{2}[- ]\d{4}(?![\d-])/i;
const HASH = /^(\$\w+\$\S{20,}|[\da-f]{32,})$/i;
/** Letters and digits in one word, and either mixed case or a symbol. An email address has a dot after its @. */
const PASSWORD = /^(?!\S+@\S+\.\w+$)(?=\S*\d)(?=\S*[a-z])(?=\S*[A-Z!#$%^&*?@])\S{6,}$/;
/** A long number, a telephone number, a date, a street, an email address, or a remark. */
const PERSONAL_CELL = /\d{5}|\d{3}\D{1,2}\d{4}|\d[/.-]\d+[/.-]\d|^\d+ \w+ \w+|\S@\S|^.{80}/;

/** Fewer rows cannot show that each student has a value of their own. */
const FEWEST_TO_JUDGE = 3;

export const namesSecret = (header: string): boolean =>
  SECRET_HEADER.test(headerWords(header)) || /^ss\s*#/i.test(header);

/** One such cell in a column that is kept, as when a row has slipped sideways, is taken as empty. */
export const isSecretCell = (text: string): boolean => SOCIAL_SECURITY.test(text) || HASH.test(text);

/** A column's distinct `values`, and how many students fill it. */
export interface ColumnValues {
  values: string[];
  students: number;
}

function mostAre({ values }: ColumnValues, isSo: (text: string) => boolean): boolean {
  const filled = values.filter((text) => !isMissing(text));
  return 2 * filled.filter(isSo).length > filled.length;
}

/** A group's members share its name. */
function fewShare({ values, students }: ColumnValues): boolean {
  return students >= FEWEST_TO_JUDGE && values.filter((text) => !isMissing(text)).length > 0.8 * students;
}

/** Never kept, whoever asks for it. */
export function holdsSecrets(column: ColumnValues): boolean {
  return (
    mostAre(column, isSecretCell) || (fewShare(column) && mostAre(column, (text) => PASSWORD.test(text)))
  );
}

/** Not a group, whatever its header says. */
export function holdsPersonalDetails(column: ColumnValues): boolean {
  return (
    fewShare(column) && mostAre(column, (text) => PERSONAL_CELL.test(text) || /\p{L}{3}\S*\d/u.test(text))
  );
}
