import { quote } from "../../base/wording.ts";
import { isMissing } from "../cells/cells.ts";
import { filterField, isFilterField } from "../columns/filter-columns.ts";
import { holdsPersonalDetails, holdsSecrets, namesSecret } from "../columns/private-columns.ts";
import { findColumns } from "../formats/table.ts";
import type { Ledger } from "./ledger.ts";
import type { Sheet } from "./sheet.ts";
import type { TextColumn } from "./text-column.ts";

/** A header can mislead, so each column that was to be kept for filtering is judged by its values too. */
export function dropPrivateColumns(sheets: Sheet[], ledger: Ledger, chosen: string[] = []): void {
  const chosenFields = chosen.map(filterField);
  const refuse = (header: string): void =>
    ledger.note(`${quote(header)} looks like passwords or social security numbers, so it was not kept.`);
  for (const { columns, mapping, headers } of sheets) {
    for (const header of chosen)
      if (namesSecret(header) && findColumns(headers, header).length > 0) refuse(header);
    for (const [field, column] of columns) {
      if (!isFilterField(field)) continue;
      const judged = { values: column.values, students: studentsFilling(column, columns.get("student")) };
      const isSecret = holdsSecrets(judged);
      if (!isSecret && (chosenFields.includes(field) || !holdsPersonalDetails(judged))) continue;
      columns.delete(field);
      mapping.delete(field);
      if (!isSecret) continue;
      ledger.markSecret(column.header);
      refuse(column.header);
    }
  }
}

/** A student may have many rows, with the same password in each. */
function studentsFilling({ values, codes }: TextColumn, ids: TextColumn | undefined): number {
  const isFilled = values.map((text) => !isMissing(text));
  const isCounted = new Uint8Array(ids?.values.length ?? codes.length);
  let students = 0;
  for (let row = 0; row < codes.length; row++) {
    const student = ids ? ids.codes[row] : row;
    if (!isFilled[codes[row]] || isCounted[student]) continue;
    isCounted[student] = 1;
    students++;
  }
  return students;
}
