/** The tests, or students, that have each key. */
export function groupTests<Key>(rows: Int32Array, keyOf: (row: number) => Key): Map<Key, Int32Array> {
  const groups = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return new Map([...groups].map(([key, own]) => [key, Int32Array.from(own)]));
}

/** Over several springs a few students have many tests. `rows` are in order, so a student's are together. */
export function studentsAmong(rows: Int32Array, owner: Int32Array): number {
  return rows.reduce((sum, row, at) => sum + Number(at === 0 || owner[row] !== owner[rows[at - 1]]), 0);
}

/** In order. */
export function joinTests(groups: Int32Array[]): Int32Array {
  const rows = new Int32Array(groups.reduce((sum, { length }) => sum + length, 0));
  groups.reduce((start, own) => {
    rows.set(own, start);
    return start + own.length;
  }, 0);
  return rows.sort();
}
