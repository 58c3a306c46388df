// Notes, reasons and problems may quote the files, and any cell or file name may be a child's name or id.
import { describeProblem, type Problem } from "../../base/problem.ts";
import { withoutQuotes } from "../../base/wording.ts";
import { namesHidden } from "../state/preferences.ts";
import { results } from "../state/results.ts";

/** Every message from below the page is shown through this. With names hidden it quotes only schools. */
export function shownMessage(message: string): string {
  if (!namesHidden.value) return message;
  const { report, inputs } = results.value ?? {};
  return (inputs?.files ?? []).reduce(
    (text, { name }) => text.replaceAll(name, "your file"),
    withoutQuotes(message, report?.students.schools),
  );
}

export function shownProblem(problem: Problem): string {
  return shownMessage(describeProblem(namesHidden.value ? { ...problem, file: undefined } : problem));
}
