// Which cells of a two-way table with totals to hide, so that no small group can be read or worked out.
//
// Think of each row and each column, totals included, as a point, and of each hidden cell as a line between its row
// and its column. A hidden cell can be worked out from the sums exactly when it lies on no loop of such lines.
import type { Place } from "./cross-tab.ts";

export const SMALLEST_GROUP = 10;

export interface Counted extends Place<unknown, unknown> {
  students: number;
  /** How many of them have the outcome that the table reports, if it reports a count. */
  count?: number;
}

interface Link<Cell> {
  cell: Cell;
  ends: [row: number, column: number];
}

/** The cells to hide: the small ones, any in `alsoHidden`, and enough others to protect them. */
export function suppress<Cell extends Counted>(
  cells: Cell[],
  smallest: number,
  alsoHidden: Cell[] = [],
): Set<Cell> {
  const hidden = new Set([...cells.filter(({ students }) => students < smallest), ...alsoHidden]);
  const links = linksOf(cells);
  const atPoint: Link<Cell>[][] = [];
  for (const link of links) {
    for (const end of link.ends) {
      atPoint[end] ??= [];
      atPoint[end].push(link);
    }
  }
  for (let before = -1; before !== hidden.size; ) {
    before = hidden.size;
    for (const line of atPoint) padLine(line, hidden, smallest);
    const [bridge] = bridgesOf(atPoint, hidden);
    for (const cell of bridge ? cheapestLoop(bridge, links, hidden) : []) hidden.add(cell);
  }
  return hidden;
}

function linksOf<Cell extends Counted>(cells: Cell[]): Link<Cell>[] {
  const points = new Map<string, number>();
  const pointOf = (key: string): number => {
    if (!points.has(key)) points.set(key, points.size);
    return points.get(key) as number;
  };
  // A table with one row or one column has only the one sum, so its other side is a single point.
  const hasRows = cells.some(({ row }) => row !== null);
  const hasColumns = cells.some(({ column }) => column !== null);
  return cells.map((cell) => ({
    cell,
    ends: [
      pointOf(hasColumns ? `row ${JSON.stringify(cell.row)}` : "rows"),
      pointOf(hasRows ? `column ${JSON.stringify(cell.column)}` : "columns"),
    ],
  }));
}

/** A shown total gives away what its hidden cells add up to. That must be no small group, and not all of one outcome. */
function padLine<Cell extends Counted>(line: Link<Cell>[], hidden: Set<Cell>, smallest: number): void {
  const totalsIn = ({ row, column }: Cell) => Number(row === null) + Number(column === null);
  const cells = line.map(({ cell }) => cell);
  const total = cells.reduce((most, cell) => (totalsIn(cell) > totalsIn(most) ? cell : most));
  if (hidden.has(total)) return;
  const sumOf = (value: (cell: Cell) => number) =>
    cells.reduce((sum, cell) => (hidden.has(cell) ? sum + value(cell) : sum), 0);
  const isExposed = () => {
    const [students, count] = [sumOf((cell) => cell.students), sumOf((cell) => cell.count ?? Number.NaN)];
    return students > 0 && (students < smallest || count === 0 || count === students);
  };
  if (!isExposed()) return;
  const shown = cells.filter((cell) => cell !== total && !hidden.has(cell));
  for (const cell of shown.sort((a, b) => a.students - b.students)) {
    if (isExposed()) hidden.add(cell);
  }
}

/** The hidden cells on no loop, by Tarjan's search. Its depth is at most twice the shorter side of the table. */
function bridgesOf<Cell>(atPoint: Link<Cell>[][], hidden: Set<Cell>): Link<Cell>[] {
  const depths = new Map<number, number>();
  const bridges: Link<Cell>[] = [];
  const highestReach = (point: number, depth: number, via?: Link<Cell>): number => {
    depths.set(point, depth);
    let highest = depth;
    for (const link of atPoint[point]) {
      if (link === via || !hidden.has(link.cell)) continue;
      const next = link.ends[link.ends[0] === point ? 1 : 0];
      highest = Math.min(highest, depths.get(next) ?? highestReach(next, depth + 1, link));
    }
    if (via && highest === depth) bridges.push(via);
    return highest;
  };
  for (const point of atPoint.keys()) if (!depths.has(point)) highestReach(point, 0);
  return bridges;
}

/** The other way between a cell's row and its column that hides the fewest students, by Bellman and Ford. */
function cheapestLoop<Cell extends Counted>(
  bridge: Link<Cell>,
  links: Link<Cell>[],
  hidden: Set<Cell>,
): Cell[] {
  const best = new Map([[bridge.ends[0], { cost: 0, cells: [] as Cell[] }]]);
  for (let improved = true; improved; ) {
    improved = false;
    for (const link of links) {
      if (link === bridge) continue;
      const { cell, ends } = link;
      const price = hidden.has(cell) ? 0 : cell.students;
      for (const side of [0, 1]) {
        const start = best.get(ends[side]);
        if (!start || start.cost + price >= (best.get(ends[1 - side])?.cost ?? Infinity)) continue;
        best.set(ends[1 - side], { cost: start.cost + price, cells: [...start.cells, cell] });
        improved = true;
      }
    }
  }
  return best.get(bridge.ends[1])?.cells ?? [];
}
