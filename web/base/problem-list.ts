import { InputError, type Problem } from "./problem.ts";
import { countOf } from "./wording.ts";

const MOST_PROBLEMS = 20;
// One wrong column must not crowd out the others.
const MOST_PER_COLUMN = 5;

/** Gathers problems, so that the user can fix several in one go. */
export class ProblemList {
  private readonly shown: Problem[] = [];
  private hidden = 0;

  add(problem: Problem): void {
    const alike = this.shown.filter(({ file, column }) => file === problem.file && column === problem.column);
    // A cell that serves several years is read once for each.
    if (alike.some(({ row, message }) => row === problem.row && message === problem.message)) return;
    const crowded = problem.row !== undefined && alike.length >= MOST_PER_COLUMN;
    if (crowded || this.shown.length >= MOST_PROBLEMS) this.hidden++;
    else this.shown.push(problem);
  }

  /** The results for the items that raised no `InputError`. The others' problems join the list. */
  tryEach<Item, Result>(items: Item[], action: (item: Item) => Result): Result[] {
    return items.flatMap((item) => {
      try {
        return [action(item)];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        for (const problem of error.problems) this.add(problem);
        return [];
      }
    });
  }

  get problems(): Problem[] {
    const sorted = this.shown.toSorted(
      (a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en") || (a.row ?? 0) - (b.row ?? 0),
    );
    if (this.hidden === 0) return sorted;
    const rest = `And ${countOf(this.hidden, "more problem")}.`;
    return [...sorted, { message: rest, fix: "Fix those above, and others like them, then try again." }];
  }

  /** How many were added, shown or not. */
  get count(): number {
    return this.shown.length + this.hidden;
  }

  get any(): boolean {
    return this.shown.length > 0;
  }

  throwIfAny(): void {
    if (this.any) throw new InputError(this.problems);
  }
}
