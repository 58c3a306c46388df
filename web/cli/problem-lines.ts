// Problems are worded for any front end. Here they gain the flags that get past them.

import { describeProblem, everyProblem, type Problem } from "../base/problem.ts";

const FLAGS: Record<NonNullable<Problem["option"]>, string> = {
  answers: "Run it again with one of these:",
  columns: "Use --column ROLE=HEADER.",
  years: "Use --year FILE=YEAR.",
  time: "Use --time HEADER for that.",
  reliability: "Use --reliability R.",
  secondPasses: "Use --second-passes 'COLUMN=VALUE,VALUE' or 'COLUMN>=NUMBER'.",
  test: "See --test.",
  state: "Use --state, or --exit-rule.",
  exitRule: "Use --exit-rule.",
};

const SEE_ALL = "To see them, give --all-problems.";

function asShellWord(text: string): string {
  return /^[\w=./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function problemLines(problems: Problem[], showsAll = false): string[] {
  const lines = (showsAll ? everyProblem(problems) : problems).flatMap((problem) => [
    [describeProblem(problem), problem.option && FLAGS[problem.option], problem.rest && SEE_ALL]
      .filter(Boolean)
      .join(" "),
    ...(problem.choices ?? []).map(({ answer, label }) => `  --answer ${asShellWord(answer)}   ${label}`),
  ]);
  const canSkip = problems.some(({ isSkippable }) => isSkippable);
  return canSkip ? [...lines, "To go on without the rows that cannot be read, give --skip-bad-rows."] : lines;
}
