import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import {
  DEFAULT_SEED,
  LINKS,
  METHODS,
  MODELS,
  type ModelOptions,
  PRIORS,
} from "../../../analysis/design/options.ts";
import { type Choice, Select } from "../../parts/select.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { changeInputs, type Draft, latestInputs } from "../../state/draft.ts";
import { analyse } from "../../state/results.ts";
import { shownProblem } from "../../wording/messages.ts";
import { MODEL_NAMES } from "../../wording/models.ts";

const AUTOMATIC: Choice<""> = ["", "Automatic"];

function choose(change: ModelOptions): void {
  const entries = Object.entries({ ...latestInputs().model, ...change });
  changeInputs({ model: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) });
}

function plainChoices<Value extends string>(values: readonly Value[]): Choice<Value | "">[] {
  return [AUTOMATIC, ...values.map((value): Choice<Value> => [value, value])];
}

export function ModelsView({ draft: { check } }: { draft: Draft }): VNode {
  const { model, time, reference } = latestInputs();
  const headers = check.columns?.headers.map(({ header }) => header) ?? [];
  return (
    <>
      <ViewHeading title="Models">
        Whatever you leave alone is chosen from the data, and listed under Evidence. Sex, race, income and
        disability are not used unless you name their columns in the terms.
      </ViewHeading>
      <div class="card">
        <div class="roles">
          <Select<(typeof MODELS)[number] | "">
            label="Model"
            value={model.model ?? ""}
            choices={[AUTOMATIC, ...MODELS.map((name): Choice<typeof name> => [name, MODEL_NAMES[name]])]}
            onChange={(value) => choose({ model: value || undefined })}
          />
          <Select
            label="Published growth"
            value={reference === false ? "none" : ""}
            choices={[
              ["", "Start from it, where the test has any"],
              ["none", "Use my files alone"],
            ]}
            onChange={(value) => changeInputs({ reference: value ? false : undefined })}
          />
          <Select
            label="Method"
            value={model.method ?? ""}
            choices={plainChoices(METHODS)}
            onChange={(value) => choose({ method: value || undefined })}
          />
          <Select
            label="Priors"
            value={model.priors ?? ""}
            choices={plainChoices(PRIORS)}
            onChange={(value) => choose({ priors: value || undefined })}
          />
          <Select
            label="Link"
            value={model.link ?? ""}
            choices={plainChoices(LINKS)}
            onChange={(value) => choose({ link: value || undefined })}
          />
          <CommittedField
            label="Growth terms"
            hint="Such as time + time^2 + swd + swd:time"
            value={model.growth ?? ""}
            onCommit={(text) => choose({ growth: text || undefined })}
          />
          <CommittedField
            label="Hazard terms"
            hint="Such as grade + swd"
            value={model.hazard ?? ""}
            onCommit={(text) => choose({ hazard: text || undefined })}
          />
          <Select
            label="Column to use as time"
            value={time ?? ""}
            choices={plainChoices(headers)}
            onChange={(value) => changeInputs({ time: value || undefined })}
          />
          <CommittedField
            label="Random seed"
            hint={`A whole number. It is ${DEFAULT_SEED} if left empty.`}
            allowed={/^\d{0,9}$/}
            value={model.seed?.toString() ?? ""}
            onCommit={(text) => choose({ seed: text ? Number(text) : undefined })}
          />
        </div>
        <div class="actions">
          <button type="button" class="primary" onClick={analyse}>
            Fit this model
          </button>
        </div>
      </div>
      {check.problems.length > 0 && (
        <div class="card trouble" role="alert">
          <Sentences items={check.problems.map(shownProblem)} />
        </div>
      )}
    </>
  );
}

interface CommittedFieldProps {
  label: string;
  hint: string;
  value: string;
  /** Typing that would not match is ignored. */
  allowed?: RegExp;
  /** Called on Enter or on leaving the field, since half a formula is an error. */
  onCommit(text: string): void;
}

function CommittedField({ label, hint, value, allowed, onCommit }: CommittedFieldProps): VNode {
  const id = useId();
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  const type = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (allowed && !allowed.test(input.value)) input.value = typed;
    setTyped(input.value);
  };
  return (
    <div>
      <div class="field">
        <label for={id}>{label}</label>
        <input
          id={id}
          type="text"
          autocomplete="off"
          spellcheck={false}
          aria-describedby={`${id}-hint`}
          value={typed}
          onInput={type}
          onChange={() => onCommit(typed.trim())}
        />
      </div>
      <p id={`${id}-hint`} class="quiet">
        {hint}
      </p>
    </div>
  );
}
