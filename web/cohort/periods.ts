// Cuts and rules that change from some spring on.

/** A table holds in the latest springs. Where it changed, it links to the whole table that held before. */
export interface Changing<Table> {
  change?: { spring: number; before: Table };
}

export interface Period<Table> {
  /** The first spring. Null for the earliest period, which has no beginning. */
  from: number | null;
  table: Table;
}

/** Without a spring, the latest. */
export function inSpring<Table extends Changing<Table>>(
  table: Table,
  spring: number | null | undefined,
): Table {
  const { change } = table;
  return change && (spring ?? Infinity) < change.spring ? inSpring(change.before, spring) : table;
}

/** The earliest first. */
export function periodsOf<Table extends Changing<Table>>(table: Table): Period<Table>[] {
  const { change } = table;
  return change ? [...periodsOf(change.before), { from: change.spring, table }] : [{ from: null, table }];
}

/** An index into `periods`. Without a spring, the latest. */
export function periodAt(periods: Period<unknown>[], spring: number | null | undefined): number {
  let period = periods.length - 1;
  while (period > 0 && (spring ?? Infinity) < Number(periods[period].from)) period--;
  return period;
}

export function joinPeriods<Table extends Changing<Table>>(periods: Period<Table>[]): Table {
  const { from, table } = periods[periods.length - 1];
  if (from === null) return table;
  return { ...table, change: { spring: from, before: joinPeriods(periods.slice(0, -1)) } };
}

export function mapPeriods<Table extends Changing<Table>, Result extends Changing<Result>>(
  table: Table,
  convert: (table: Table) => Result,
): Result {
  return joinPeriods(periodsOf(table).map(({ from, table: own }) => ({ from, table: convert(own) })));
}
