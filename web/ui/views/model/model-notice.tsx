import type { VNode } from "preact";
import { describeProblem } from "../../../io/problem.ts";
import { changeInputs, draft } from "../../state/draft.ts";
import { loadedModel, modelProblems } from "../../state/saved-model.ts";

function putAway(): void {
  loadedModel.value = null;
  if (draft.value?.inputs.using) changeInputs({ using: undefined });
}

/** Says that a saved model is loaded, and lets the user do without it. */
export function ModelNotice({ advice }: { advice: string }): VNode | null {
  if (!loadedModel.value) return null;
  return (
    <div class="notice spread" role="status">
      <p>
        <strong>A saved model is loaded.</strong> {loadedModel.value.about.description} {advice}
      </p>
      <button type="button" class="link" onClick={putAway}>
        Do without it
      </button>
    </div>
  );
}

export function ModelProblems(): VNode | null {
  if (modelProblems.value.length === 0) return null;
  const dismiss = (): void => {
    modelProblems.value = [];
  };
  return (
    <div class="card trouble" role="alert">
      {modelProblems.value.map(describeProblem).map((problem) => (
        <p key={problem}>{problem}</p>
      ))}
      <div class="actions">
        <button type="button" onClick={dismiss}>
          Dismiss
        </button>
      </div>
    </div>
  );
}
