import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface SegmentsProps<Value> {
  legend: string;
  value: Value;
  choices: [value: Value, label: string, ...unknown[]][];
  onChange(value: Value): void;
}

/** Radio buttons, drawn side by side. */
export function Segments<Value>({ legend, value, choices, onChange }: SegmentsProps<Value>): VNode {
  const name = useId();
  return (
    <fieldset class="segments">
      <legend>{legend}</legend>
      {choices.map(([choice, label]) => (
        <label key={label}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          {label}
        </label>
      ))}
    </fieldset>
  );
}
