import type { VNode } from "preact";
import { useId } from "preact/hooks";

export type Choice<Value extends string = string> = [value: Value, label: string];

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  choices: Choice<Value>[];
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, value, choices, onChange }: SelectProps<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
