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
