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

interface Link<Cell = Counted> {
  cell: Cell;
  ends: [row: number, column: number];
  students: number;
  hidden: boolean;
}

/** The cells to hide: the small ones, any in `alsoHidden`, and enough others to protect them. */
export function suppress<Cell extends Counted>(
  cells: Cell[],
  smallest: number,
  alsoHidden: Cell[] = [],
): Set<Cell> {
  const hidden = new Set([...cells.filter(({ students }) => students < smallest), ...alsoHidden]);
  const links = linksOf(cells, hidden);
  const atPoint: Link<Cell>[][] = [];
  for (const link of links) {
    for (const end of link.ends) {
      atPoint[end] ??= [];
      atPoint[end].push(link);
    }
  }
  // A state's table takes hundreds of rounds, each of which changes only a few lines.
  const isPadded = new Uint8Array(atPoint.length);
  const hide = (link: Link<Cell>): void => {
    if (link.hidden) return;
    link.hidden = true;
    hidden.add(link.cell);
    for (const end of link.ends) isPadded[end] = 0;
  };
  for (let before = -1; before !== hidden.size; ) {
    before = hidden.size;
    atPoint.forEach((line, point) => {
      if (!isPadded[point]) paddingOf(line, smallest).forEach(hide);
      isPadded[point] = 1;
    });
    const bridge = firstBridge(atPoint);
    if (bridge) cheapestLoop(bridge, links, atPoint.length).forEach(hide);
  }
  return hidden;
}

function linksOf<Cell extends Counted>(cells: Cell[], hidden: Set<Cell>): Link<Cell>[] {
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
    students: cell.students,
    hidden: hidden.has(cell),
  }));
}

/** A shown total gives away what its hidden cells add up to. That must be no small group, and not all of one outcome. */
function paddingOf<Own extends Link>(line: Own[], smallest: number): Own[] {
  const totalsIn = ({ cell }: Link) => Number(cell.row === null) + Number(cell.column === null);
  const total = line.reduce((most, link) => (totalsIn(link) > totalsIn(most) ? link : most));
  let [students, count] = [0, 0];
  const include = ({ cell }: Link): void => {
    students += cell.students;
    count += cell.count ?? Number.NaN;
  };
  const isExposed = () => students > 0 && (students < smallest || count === 0 || count === students);
  for (const link of line) if (link.hidden) include(link);
  if (total.hidden || !isExposed()) return [];
  const padding: Own[] = [];
  const shown = line.filter((link) => link !== total && !link.hidden);
  for (const link of shown.sort((a, b) => a.students - b.students)) {
    if (!isExposed()) break;
    include(link);
    padding.push(link);
  }
  return padding;
}

/** A hidden cell on no loop, by Tarjan's search. Its depth is at most twice the shorter side of the table. */
function firstBridge<Own extends Link>(atPoint: Own[][]): Own | undefined {
  const depths = new Int32Array(atPoint.length);
  let bridge: Own | undefined;
  const highestReach = (point: number, depth: number, via?: Own): number => {
    depths[point] = depth;
    let highest = depth;
    for (const link of atPoint[point]) {
      if (bridge) break;
      if (link === via || !link.hidden) continue;
      const next = link.ends[link.ends[0] === point ? 1 : 0];
      highest = Math.min(highest, depths[next] || highestReach(next, depth + 1, link));
    }
    if (highest === depth) bridge ??= via;
    return highest;
  };
  for (const point of atPoint.keys()) if (!depths[point]) highestReach(point, 1);
  return bridge;
}

/** The other way between a cell's row and its column that hides the fewest students, by Bellman and Ford. */
function cheapestLoop<Own extends Link>(bridge: Own, links: Own[], points: number): Own[] {
  type Path = { last: Own; before: Path } | null;
  const costs = new Float64Array(points).fill(Infinity);
  const paths = Array<Path>(points).fill(null);
  costs[bridge.ends[0]] = 0;
  for (let improved = true; improved; ) {
    improved = false;
    for (const link of links) {
      if (link === bridge) continue;
      for (let side = 0; side < 2; side++) {
        const cost = costs[link.ends[side]] + (link.hidden ? 0 : link.students);
        const end = link.ends[1 - side];
        if (cost >= costs[end]) continue;
        costs[end] = cost;
        paths[end] = { last: link, before: paths[link.ends[side]] };
        improved = true;
      }
    }
  }
  const loop: Own[] = [];
  for (let path = paths[bridge.ends[1]]; path; path = path.before) loop.unshift(path.last);
  return loop;
}
