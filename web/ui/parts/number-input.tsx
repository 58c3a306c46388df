import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

interface NumberInputProps {
  label: string;
  value: number | null;
  placeholder?: string;
  /** The number that the text means, or null if it means none. */
  parse?(text: string): number | null;
  /** Shown when the text means no number. */
  advice?: string;
  /** Called on Enter or on leaving the field, with null if it is empty. */
  onCommit(value: number | null): void;
}

function parseDecimal(text: string): number | null {
  return /^-?\d{1,9}(\.\d+|,\d\d?)?$/.test(text) ? Number(text.replace(",", ".")) : null;
}

/** For a table cell or a list, where the row says what the number is. */
export function NumberInput(props: NumberInputProps): VNode {
  const { label, value, placeholder, parse = parseDecimal, advice = "Type a number.", onCommit } = props;
  const [typed, setTyped] = useState(String(value ?? ""));
  const [invalid, setInvalid] = useState(false);
  useEffect(() => setTyped(String(value ?? "")), [value]);
  const commit = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const text = currentTarget.value.trim();
    const number = text === "" ? null : parse(text);
    const isInvalid = text !== "" && number === null;
    setInvalid(isInvalid);
    if (!isInvalid) onCommit(number);
  };
  return (
    <span class="number-input">
      <input
        type="text"
        autocomplete="off"
        aria-label={label}
        aria-invalid={invalid}
        placeholder={placeholder}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={commit}
      />
      {invalid && <strong role="alert">{advice}</strong>}
    </span>
  );
}
