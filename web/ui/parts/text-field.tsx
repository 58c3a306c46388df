import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  maxLength?: number;
  /** For a change that is too slow to make at every key. */
  waitsForEnd?: boolean;
  onChange(value: string): void;
}

/** Autocomplete is off, since it would store a child's scores in the browser. */
export function TextField({ label, waitsForEnd, onChange, ...shown }: TextFieldProps): VNode {
  const id = useId();
  const tell = (event: { currentTarget: HTMLInputElement }): void => onChange(event.currentTarget.value);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        {...shown}
        {...{ [waitsForEnd ? "onChange" : "onInput"]: tell }}
      />
    </div>
  );
}
