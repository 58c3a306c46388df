/** A place in a two-way table. Null stands for the total over that side. */
export interface Place<Row, Column> {
  row: Row | null;
  column: Column | null;
}

/** The items in each cell that has any, totals included. An item without a row or a column counts in the totals only. */
export function crossTab<Item, Row, Column>(
  items: Iterable<Item>,
  placeOf: (item: Item) => Place<Row, Column>,
): (Place<Row, Column> & { items: Item[] })[] {
  const rows = new Map<Row | null, Map<Column | null, Item[]>>();
  for (const item of items) {
    const place = placeOf(item);
    for (const row of place.row === null ? [null] : [place.row, null]) {
      const cells = rows.get(row) ?? new Map<Column | null, Item[]>();
      rows.set(row, cells);
      for (const column of place.column === null ? [null] : [place.column, null]) {
        if (!cells.get(column)?.push(item)) cells.set(column, [item]);
      }
    }
  }
  return [...rows].flatMap(([row, cells]) =>
    [...cells].map(([column, members]) => ({ row, column, items: members })),
  );
}

/** The tests, or students, that have each key. */
export function groupTests<Key>(rows: Int32Array, keyOf: (row: number) => Key): Map<Key, Int32Array> {
  const groups = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return new Map([...groups].map(([key, own]) => [key, Int32Array.from(own)]));
}

/** Over several springs a few students have many tests. */
export function studentsAmong(rows: Iterable<number>, owner: Int32Array): number {
  return new Set(Array.from(rows, (row) => owner[row])).size;
}
