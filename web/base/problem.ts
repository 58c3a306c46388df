/** One way to answer a question about the files. */
export interface Choice {
  /** What to add to the read option `answers`. */
  answer: string;
  label: string;
}

/** One thing wrong with the user's input, and what to do about it. */
export interface Problem {
  file?: string;
  /** The row number that a spreadsheet would show, counting from 1. */
  row?: number;
  /** Where several rows have run together, the last of them. */
  lastRow?: number;
  /** The header as it is written in the file. */
  column?: string;
  message: string;
  fix: string;
  /** The read option that gets past it, so that the page can offer a control and the command line a flag. */
  option?:
    | "answers"
    | "columns"
    | "years"
    | "time"
    | "test"
    | "exitRule"
    | "state"
    | "reliability"
    | "secondPasses";
  /** The read option `skipBadRows` would leave the row out. */
  isSkippable?: boolean;
  /** Present where the problem is a question. */
  choices?: Choice[];
  /** For the last of a long list: the problems that it stands for. */
  rest?: Problem[];
}

/** Bad input or usage. Anything else that is thrown is a bug. */
export class InputError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const list = [problems].flat();
    super(list.map(describeProblem).join("\n"));
    this.name = "InputError";
    this.problems = list;
  }
}

export function describeProblem({ file, row, column, message, fix }: Problem): string {
  const place = [file, row && `row ${row}`, column && `column "${column}"`].filter(Boolean).join(", ");
  return `${place ? `${place}: ` : ""}${message} ${fix}`;
}

export function everyProblem(problems: Problem[]): Problem[] {
  return problems.flatMap((problem) => problem.rest ?? problem);
}
