// What the user has to settle, or to be told, before results are worth showing.
import type { Check } from "../../app/tasks/files.ts";
import type { Inputs } from "../../worker/messages.ts";

export function questionsIn({ inputs, check: { problems, reading } }: { inputs: Inputs; check: Check }) {
  const { namesakes = [], replaced = [], lapsed = [], using, settingsFile } = inputs;
  return {
    problems: problems.length > 0,
    changes: namesakes.length + replaced.length + lapsed.length > 0,
    roster: !!reading?.account.files.some(
      ({ kind, listsEveryone }) => kind === "roster" && listsEveryone === null,
    ),
    // Whoever saved settings has been asked before.
    rule: !!reading && !using && !settingsFile && reading.cuts.length === 0 && !reading.hasExits,
  };
}
