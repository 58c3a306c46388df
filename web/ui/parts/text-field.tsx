import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  maxLength?: number;
  onChange(value: string): void;
}

/** Autocomplete is off, since it would store a child's scores in the browser. */
export function TextField({ label, onChange, ...shown }: TextFieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        {...shown}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}
