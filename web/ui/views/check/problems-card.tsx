import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Choice, Problem } from "../../../base/problem.ts";
import { RETESTS, retestsIn } from "../../../io/rows/conflicts/overlaps.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Pager } from "../../parts/pager.tsx";
import { addFiles } from "../../state/add-files.ts";
import {
  changeInputs,
  checkInputs,
  type Draft,
  latestInputs,
  showDraft,
  soundDraft,
} from "../../state/draft.ts";
import { withFileLeftOut } from "../../state/file-changes.ts";
import { results } from "../../state/results.ts";
import { fileNames } from "../../wording/files.ts";
import { TestFields } from "./test-fields.tsx";

function placeOf({ file, row, column }: Problem): string {
  return [file, row && `row ${row}`, column && `column “${column}”`].filter(Boolean).join(", ");
}

/** What is said of these files must not settle things, unseen, in those that are added later. */
const filesNow = (): string[] => latestInputs().files.map(({ name }) => name);

function give({ answer, label }: Choice, { column }: Problem): void {
  const { answers = [], answerLabels } = latestInputs();
  const given = answer === RETESTS.answer ? filesNow().map(retestsIn) : [answer];
  const isOfColumn = column !== undefined && answer.startsWith(`${column}=`);
  const words = isOfColumn ? `Use only rows whose ${column} is ${label}` : label;
  changeInputs({
    answers: [...answers, ...given],
    answerLabels: { ...answerLabels, ...Object.fromEntries(given.map((one) => [one, words])) },
  });
}

const IN_A_PAGE = 100;

function Rest({ problems }: { problems: Problem[] }): VNode {
  const [asked, setPage] = useState(0);
  const pages = Math.ceil(problems.length / IN_A_PAGE);
  const page = Math.min(asked, pages - 1);
  return (
    <Disclosure label="Show them">
      <ul class="problems">
        {problems.slice(page * IN_A_PAGE, (page + 1) * IN_A_PAGE).map((problem, index) => (
          <ProblemItem key={index} problem={problem} />
        ))}
      </ul>
      <Pager of="problems" page={page} pages={pages} onChange={setPage} />
    </Disclosure>
  );
}

function ProblemItem({ problem }: { problem: Problem }): VNode {
  return (
    <li>
      {placeOf(problem) && <strong>{placeOf(problem)}</strong>}
      <p>{problem.message}</p>
      <p class="quiet">{problem.fix}</p>
      {problem.rest && <Rest problems={problem.rest} />}
      {problem.option === "test" && <TestFields inUse={undefined} />}
      {problem.choices && (
        <div class="actions">
          {problem.choices.map((choice) => (
            <button key={choice.answer} type="button" onClick={() => give(choice, problem)}>
              {choice.label}
            </button>
          ))}
        </div>
      )}
    </li>
  );
}

/** Those with a fault, if any other file would remain. A question has its own answers. */
function filesToGoWithout({ inputs, check }: Draft): string[] {
  const inUse = inputs.files.map(({ name }) => name).filter((name) => !inputs.skipFiles?.includes(name));
  const canGo = (name: string): boolean =>
    inputs.unopened?.some(({ file }) => file === name)
      ? inUse.length > 0
      : inUse.length > 1 && inUse.includes(name);
  return [...new Set(check.problems.flatMap(({ file, choices }) => (file && !choices ? file : [])))].filter(
    canGo,
  );
}

export const onlyQuestions = (problems: Problem[]): boolean =>
  problems.every(({ choices, option }) => choices || option === "test" || option === "secondPasses");

export function ProblemsCard({ draft }: { draft: Draft }): VNode {
  const { problems } = draft.check;
  const isAsking = onlyQuestions(problems);
  const earlier = soundDraft.value;
  const canSkipRows = problems.some(({ isSkippable }) => isSkippable);
  const files = filesToGoWithout(draft);
  return (
    <div class={isAsking ? "card" : "card trouble"}>
      <h2>{isAsking ? "What to decide" : "What to fix"}</h2>
      <div role="alert">
        <ul class="problems">
          {problems.map((problem, index) => (
            <ProblemItem key={index} problem={problem} />
          ))}
        </ul>
      </div>
      <div class="actions">
        {!isAsking && <FileButton label="Add a corrected file" onFiles={addFiles} />}
        {canSkipRows && (
          <button type="button" onClick={() => changeInputs({ skipBadRows: filesNow() })}>
            Leave out the rows that cannot be read
          </button>
        )}
        {files.map((name) => (
          <button key={name} type="button" onClick={() => checkInputs(withFileLeftOut(latestInputs(), name))}>
            Leave out all of {name}
          </button>
        ))}
        {earlier && (
          <button type="button" class="link" onClick={() => showDraft(earlier)}>
            Go back to what worked
          </button>
        )}
      </div>
      {(canSkipRows || files.length > 0) && (
        <p class="quiet">Whatever you leave out is listed, and you can bring it back.</p>
      )}
      {results.value && (
        <p class="quiet">
          Your results from {fileNames(results.value.inputs.files)} are still under Students.
        </p>
      )}
    </div>
  );
}
