// The file's answers are labels. The engine counts an item's categories from 0, without gaps.

import { distinctSorted } from "../../base/arrays.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quoteList } from "../../base/wording.ts";
import { NO_ANSWER } from "../../engine/generated/constants.ts";
import type { Matrix } from "../../engine/values.ts";
import type { Responses } from "../../io/items/read-responses.ts";

export function answersGiven({ answers, headers }: Responses, item: number): number[] {
  const given = new Set<number>();
  for (let at = item; at < answers.length; at += headers.length) given.add(answers[at]);
  given.delete(NO_ANSWER);
  return distinctSorted(given);
}

export interface Recoded {
  matrix: Matrix<Int32Array>;
  /** Per test taker. */
  answered: Int32Array;
  notes: string[];
}

/**
 * `categories` has each item's labels, or null for an item to leave out. An answer between two labels has reached
 * the lower and not the higher, so it counts as the lower. One outside them is refused.
 */
export function recode(responses: Responses, categories: (number[] | null)[]): Recoded {
  const { file, answers, takers, headers } = responses;
  const used = categories.flatMap((labels, item) => (labels ? [{ labels, item }] : []));
  const values = new Int32Array(takers.length * used.length).fill(NO_ANSWER);
  const answered = new Int32Array(takers.length);
  const problems = new ProblemList();
  const between = new Set<string>();
  // A function of its own, since a long loop is otherwise compiled again on every call.
  const recodeItem = (labels: number[], item: number, column: number): void => {
    const highest = labels[labels.length - 1];
    const header = headers[item] ?? "";
    for (let taker = 0; taker < takers.length; taker++) {
      const answer = answers[taker * headers.length + item];
      if (answer === NO_ANSWER) continue;
      if (answer < labels[0] || answer > highest) {
        problems.add({
          file,
          row: takers[taker].row,
          column: header,
          message: `The answer is ${answer}, but the item's parameters cover ${labels[0]} to ${highest}.`,
          fix: "Leave the cell empty if it means no answer. Otherwise, calibrate the item on answers like these.",
        });
        continue;
      }
      // Nearly always, the labels count from 0 without gaps, and this is the category already.
      let category = Math.min(answer, labels.length - 1);
      while (labels[category] > answer) category--;
      if (labels[category] !== answer) between.add(header);
      values[taker * used.length + column] = category;
      answered[taker]++;
    }
  };
  for (const [column, { labels, item }] of used.entries()) recodeItem(labels, item, column);
  problems.throwIfAny();
  const note = `An answer in a category without parameters counts as the next one down, in ${quoteList([...between])}.`;
  return {
    matrix: { rows: takers.length, columns: used.length, values },
    answered,
    notes: between.size > 0 ? [note] : [],
  };
}
