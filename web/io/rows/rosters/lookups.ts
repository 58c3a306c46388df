// A student system may export schools, classes and teachers as tables of their own, joined by ids.

import { ProblemList } from "../../../base/problem-list.ts";
import { BETWEEN_TEACHERS, filterField, namesTeacher } from "../../columns/filter-columns.ts";
import type { Link } from "../../columns/layouts/student-systems.ts";
import type { Field } from "../../columns/mapping.ts";
import type { Part } from "../../columns/parts.ts";
import { cleanCell, findColumns, type Table } from "../../formats/table.ts";

const TEACHER = "Teacher";

/** Maps what the roster's system keeps elsewhere, where those `tables` were given too. */
export function mapLookups(part: Part, tables: Table[]): void {
  const { system, headers, mapping, isEnrollment } = part;
  const hasTeacher = headers.some(namesTeacher);
  const derive = (field: Field, column: number, header: string, read: (cell: string) => string): void => {
    mapping.set(field, [column]);
    part.derived = new Map(part.derived).set(field, {
      header,
      read: (cells) => read(cleanCell(cells[column] ?? "")),
    });
  };
  for (const { gives, from, links } of system?.lookups ?? []) {
    const [column] = from.flatMap((header) => findColumns(headers, header));
    const isWanted = { teacher: !hasTeacher, school: isEnrollment, role: !mapping.has("role") }[gives];
    if (column === undefined || !isWanted) continue;
    const steps = links.map((link, at) => readLink(link, [part.table, ...tables], at === links.length - 1));
    if (steps.some(({ size }) => size === 0)) continue;
    const follow = (cell: string): string[] =>
      steps
        .reduce(
          (keys, step) => [...new Set(keys.flatMap((key) => step.get(key) ?? []))],
          cell.split(/\s*,\s*/),
        )
        .sort();
    if (gives === "teacher")
      derive(filterField(TEACHER), column, TEACHER, (cell) => follow(cell).join(BETWEEN_TEACHERS));
    else derive(gives, column, `${headers[column]}, by name`, (cell) => follow(cell)[0] ?? cell);
  }
  const [homeroom] = findColumns(headers, system?.teacher ?? "\0");
  if (homeroom !== undefined && !hasTeacher) {
    mapping.delete(filterField(headers[homeroom]));
    derive(filterField(TEACHER), homeroom, TEACHER, (cell) => cell);
  }
}

function readLink(
  { key, values, where, beside = [] }: Link,
  tables: Table[],
  isName: boolean,
): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const table of tables) {
    const columnOf = (header: string): number | undefined => findColumns(table.headers, header)[0];
    if ([key, values[0], where?.[0] ?? key, ...beside].some((header) => columnOf(header) === undefined))
      continue;
    const [keyAt, whereAt, ...valuesAt] = [key, where?.[0] ?? key, ...values].map(columnOf);
    table.eachRow((cells) => {
      const cellAt = (column = -1): string => cleanCell(cells[column] ?? "");
      if (where && cellAt(whereAt).toLowerCase() !== where[1]) return;
      const own = valuesAt.map((column) => cellAt(column)).filter(Boolean);
      const known = found.get(cellAt(keyAt)) ?? [];
      known.push(...(isName ? [own.join(", ")] : own));
      found.set(cellAt(keyAt), known);
    }, new ProblemList());
  }
  return found;
}
