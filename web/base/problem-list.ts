import { everyProblem, InputError, type Problem } from "./problem.ts";
import { countOf } from "./wording.ts";

const MOST_SHOWN = 20;
// One wrong column must not crowd out the others.
const SURELY_SHOWN_PER_COLUMN = 5;
// A column that is wrong throughout could otherwise fill the memory.
const MOST_KEPT_PER_COLUMN = 10_000;

const byPlace = (a: Problem, b: Problem): number =>
  (a.file ?? "").localeCompare(b.file ?? "", "en") || (a.row ?? 0) - (b.row ?? 0);

/** Gathers problems, so that the user can fix several in one go. */
export class ProblemList {
  /** By file and column, then by row and message: a cell that serves several years is read once for each. */
  private readonly columns = new Map<string, Map<string, Problem>>();
  /** How many were added, shown or not. */
  count = 0;

  add(problem: Problem): void {
    const [column, cell] = [`${problem.file}\n${problem.column}`, `${problem.row}\n${problem.message}`];
    const alike = this.columns.get(column) ?? new Map<string, Problem>();
    if (alike.has(cell)) return;
    this.count++;
    if (alike.size < MOST_KEPT_PER_COLUMN) this.columns.set(column, alike.set(cell, problem));
  }

  /** The results for the items that raised no `InputError`. The others' problems join the list. */
  tryEach<Item, Result>(items: Item[], action: (item: Item) => Result): Result[] {
    return items.flatMap((item) => {
      try {
        return [action(item)];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        for (const problem of everyProblem(error.problems)) this.add(problem);
        return [];
      }
    });
  }

  get problems(): Problem[] {
    const columns = [...this.columns.values()].map((alike) => [...alike.values()]);
    const all = columns.flat();
    if (this.count <= MOST_SHOWN) return all.sort(byPlace);
    const shown = columns
      .flatMap((alike) => alike.filter(({ row }, at) => row === undefined || at < SURELY_SHOWN_PER_COLUMN))
      .slice(0, MOST_SHOWN);
    const rest = all.filter((problem) => !shown.includes(problem)).sort(byPlace);
    if (this.count > all.length) rest.push(andMore(this.count - all.length));
    return [...shown.sort(byPlace), andMore(this.count - shown.length, rest)];
  }

  throwIfAny(): void {
    if (this.count > 0) throw new InputError(this.problems);
  }
}

function andMore(count: number, rest?: Problem[]): Problem {
  const fix = "Fix those above, and others like them, then try again.";
  return { message: `And ${countOf(count, "more problem")}.`, fix, rest };
}
