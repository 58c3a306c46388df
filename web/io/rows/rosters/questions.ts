// What a roster cannot settle is asked once. The answer names a header, so it holds for next year's roster too.

import type { Problem } from "../../../base/problem.ts";
import type { ProblemList } from "../../../base/problem-list.ts";

export interface Question<Meaning extends string> extends Pick<Problem, "file" | "column" | "message"> {
  /** Each meaning that can be chosen: the answer that chooses it, and a sentence that says so. */
  choices: { meaning: Meaning; answer: string; label: string }[];
}

/** The meaning that the user chose last. Without one it is null, and the question is put. */
export type Ask = <Meaning extends string>(question: Question<Meaning>) => Meaning | null;

export function asking(answers: string[], problems: ProblemList): Ask {
  return ({ choices, ...question }) => {
    for (const given of answers.toReversed()) {
      const chosen = choices.find(({ answer }) => answer.toLowerCase() === given.toLowerCase());
      if (chosen) return chosen.meaning;
    }
    problems.add({
      ...question,
      fix: "Choose one. It is kept in your settings.",
      option: "answers",
      choices: choices.map(({ answer, label }) => ({ answer, label })),
    });
    return null;
  };
}
