import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { Inputs } from "../../../worker/messages.ts";
import { TroubleNotice } from "../../parts/trouble-notice.tsx";
import { changeInputs, draft } from "../../state/draft.ts";
import { loadedModel, modelProblems } from "../../state/saved-model.ts";
import { shownProblem } from "../../wording/messages.ts";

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
        <strong>A saved model is loaded.</strong> It is {loadedModel.value.about.description}. {advice}
      </p>
      <button type="button" class="link" onClick={putAway}>
        Do without it
      </button>
    </div>
  );
}

/** For a model from elsewhere, such as the state's. */
export function ReferenceChoice({ inputs: { using, startsFrom } }: { inputs: Inputs }): VNode | null {
  if (!using && !startsFrom) return null;
  const adjust = (): void => {
    loadedModel.value = null;
    changeInputs({ using: undefined, startsFrom: using });
  };
  return (
    <div class="notice spread">
      <p>
        {using
          ? "If the model is from your state or another district, your own files can adjust it, under your own exit rule."
          : "Forecasts start from the saved model, and your files adjust it. Your own exit rule applies."}
      </p>
      <button type="button" class="link" onClick={adjust}>
        {using ? "Adjust it by my files" : "Do without the model"}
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
    <TroubleNotice onDismiss={dismiss}>
      {modelProblems.value.map(shownProblem).map((problem) => (
        <p key={problem}>{problem}</p>
      ))}
    </TroubleNotice>
  );
}

/** A class list holds only those who have not exited, which makes every figure about the past look slow. */
export function ClassOnlyNotice({ report }: { report: Report }): VNode | null {
  if (!report.savedModel) return null;
  return (
    <p class="notice">
      Figures about past exits come from your own files, not from the saved model. They hold only if your
      files include the students who have already exited.
    </p>
  );
}
